"""Rules about the source tree itself."""

import ast
import re
import shlex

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
    *("request", "emit", "pipeline", "overlay", "runtimes", "commands", "testing", "cli"),
    *("__init__", "__main__"),
]


def imported_stages(path):
    here = ("dtypespec", *path.relative_to(PACKAGE).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            base = [*here[: len(here) - node.level + 1]] if node.level else []
            names = [
                [*base, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names
            ]
        else:
            names = [alias.name.split(".") for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name[1] for name in names if name[0] == "dtypespec" and len(name) > 1)


def test_imports_flow_one_way():
    backwards = [
        f"{path.relative_to(PACKAGE)} imports {stage}"
        for path in PACKAGE.rglob("*.py")
        for stage in imported_stages(path)
        if STAGES.index(stage) > STAGES.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    ]
    assert backwards == []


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
        ("diff onnx exe", "executorch"),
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
