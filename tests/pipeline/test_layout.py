"""Rules about the source tree itself."""

import ast
import re
import shlex
from graphlib import TopologicalSorter

import click
import pytest

from dtypespec.cli import COMMANDS, main
from support import ROOT, run_cli

PACKAGE = ROOT / "codegen/dtypespec"
STAGES = [
    *(
        "errors",
        "words",
        "saving",
        "resources",
        "numerics",
        "spec",
        "ir",
        "exact",
        "analysis",
        "arrays",
        "cases",
    ),
    *("request", "explaining", "emit", "pipeline", "overlay", "runtimes", "commands", "testing", "cli"),
    *("__init__", "__main__"),
]


def imported(path):
    here = ("dtypespec", *path.relative_to(PACKAGE).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            base = [*here[: len(here) - node.level + 1]] if node.level else []
            names = [
                [*base, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names
            ]
        else:
            names = [alias.name.split(".") for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name[1:] for name in names if name[0] == "dtypespec" and len(name) > 1)


def test_imports_flow_one_way():
    backwards = [
        f"{path.relative_to(PACKAGE)} imports {stage}"
        for path in PACKAGE.rglob("*.py")
        for stage, *_ in imported(path)
        if STAGES.index(stage) > STAGES.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    ]
    assert backwards == []


@pytest.mark.slow
def test_no_module_is_in_a_cycle_of_imports():
    def module(parts):
        """`parts` may end in a name inside the module."""
        files = (PACKAGE.joinpath(*own).with_suffix(".py") for own in (parts, parts[:-1]) if own)
        return next((file for file in files if file.is_file()), None)

    graph = {path: set(filter(None, map(module, imported(path)))) for path in PACKAGE.rglob("*.py")}
    assert PACKAGE / "ir/rule.py" in graph[PACKAGE / "ir/lower.py"]
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_the_array_engine_rounds_with_its_own_code():
    exact = {"round_to", "round_to_multiple", "nearest_bits", "encode_signed", "exact_value"}
    assert not [
        parts for path in PACKAGE.glob("arrays/*.py") for parts in imported(path) if parts[-1] in exact
    ]


def test_generated_files_keep_to_their_budget():
    files = [path for path in (ROOT / "generated").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    sizes = [path.stat().st_size for path in files]
    assert max(sizes) < 1_000_000 and sum(sizes) < 16_000_000


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_an_example_in_its_help(command):
    examples = re.findall(rf"^ +dtypespec {command} (.*)$", run_cli(command, "--help").output, re.M)
    parser = main.get_command(click.Context(main), command)
    assert examples and all(parser.make_context(command, shlex.split(example)) for example in examples)


def test_version():
    assert re.search(r"version \d+\.\d+", run_cli("--version").output)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("val", "validate"),
        ("explain reci", "reciprocal"),
        ("check --op relu,isn", "relu,isnan"),
        ("diff onnx ope", "openvino"),
        ("vectors --spec examples/p3109 --to bin", "binary8p3 binary8p4"),
        ("vectors --spec nowhere --to bin", ""),
    ],
)
def test_completion(monkeypatch, typed, offered):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("_MAIN_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"main {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run_cli().output.replace("plain,", "").split() == offered.split()
