"""What docs/formats.md promises to keep. A name may join these lists, and none may leave."""

import inspect
import re
import shlex
import typing
from functools import cached_property, reduce
from types import UnionType

import click
import pytest
import yaml

import dtypespec
from dtypespec.cli import main
from dtypespec.emit.writer import Drift
from dtypespec.testing import conformance
from support import ROOT

KEYWORDS = {
    "audit": "model a b inputs spec",
    "check": "target profile spec ops from_ to attrs depth forms sample tolerance timeout deviations"
    " write_deviations scripts promotion chains progress",
    "diff": "a b ops from_ to attrs profile spec thorough",
    "explain": "op values from_ to attrs profile spec",
    "generate": "out spec ops check",
    "init": "folder",
    "probe": "target name ops from_ to forms sample timeout spec progress",
    "sweep": "target profile spec ops from_ to attrs tolerance timeout part shortcuts workers scheduler"
    " resume progress",
    "trace": "model a b inputs repro html timeout spec progress",
    "validate": "spec ops profiles",
    "vectors": "out profile ops depth format from_ to attrs spec",
}
TARGET, SELECTION = "runner device provider option", "spec op from to"
OPTIONS = {
    "audit": "inputs all spec json",
    "check": f"{TARGET} {SELECTION} profile attr depth form sample tolerance promotion chains timeout"
    " deviations write-deviations json junit markdown scripts verbose",
    "diff": f"{SELECTION} attr profile conforms thorough json markdown",
    "explain": "spec from to attr profile json",
    "generate": "out check watch op spec",
    "probe": f"{TARGET} {SELECTION} out force form sample json",
    "sweep": f"{TARGET} {SELECTION} profile attr tolerance timeout workers scheduler resume part shortcuts"
    " json",
    "trace": "inputs repro html provider timeout all spec json",
    "validate": "spec op profile json",
    "vectors": f"{SELECTION} out depth format profile attr",
}
RESULTS = re.findall(r"^\| `(\w+)` \| .* \| (`.*) \|$", (ROOT / "docs/formats.md").read_text("utf-8"), re.M)


def test_the_library_exports_the_commands_and_little_else():
    assert set(dtypespec.__all__) == {*KEYWORDS, "Problem", "SpecError", "Target", "UsageError"}
    assert {"target", "profile", "spec", "deviations"} <= inspect.signature(conformance).parameters.keys()


@pytest.mark.parametrize("name", KEYWORDS)
def test_keywords_and_options(name):
    assert set(KEYWORDS[name].split()) <= inspect.signature(getattr(dtypespec, name)).parameters.keys()
    offered = {flag for option in main.get_command(click.Context(main), name).params for flag in option.opts}
    assert {f"--{option}" for option in OPTIONS.get(name, "").split()} <= offered


def hinted(owner, name):
    """The class that an annotation names, or that of its items."""
    member = getattr(owner, name, None)
    if isinstance(member, property | cached_property) or inspect.isfunction(member):
        owner, name = getattr(member, "fget", None) or getattr(member, "func", member), "return"
    annotation = inspect.get_annotations(owner)[name]
    return (
        typing.get_args(annotation)[0]
        if typing.get_origin(annotation) in (list, tuple, UnionType)
        else annotation
    )


@pytest.mark.parametrize(("name", "attributes"), RESULTS, ids=[name for name, _ in RESULTS])
def test_each_result_has_the_attributes_that_the_manual_lists(name, attributes):
    result = Drift if name == "generate" else hinted(dtypespec, name)
    for path in re.findall(r"`([\w.]+)", attributes):
        assert reduce(hinted, path.split("."), result), path


def test_the_hook_is_a_command():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    assert (hook["id"], hook["pass_filenames"]) == ("dtypespec-generate-check", False)
    program, name, *options = shlex.split(hook["entry"])
    command = main.get_command(click.Context(main), name)
    assert (program, name) == ("dtypespec", "generate")
    assert command.make_context(name, options).params["check"]
