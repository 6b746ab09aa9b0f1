"""Runs the commands and snippets that the manual shows, each page in a folder of its own.

In a `console` block, a line after `$` is run, and each line below it must occur in what it prints. An `sh`
block must end with status 0 or 1 (a finding), and a page's `python` blocks continue one program. A comment
above a block changes that: `<!-- file: PATH -->` saves it, `<!-- not run: REASON -->` passes over it, and
`<!-- start: empty folder -->` runs the page as a new user would, with a built wheel and no checkout.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from support import ROOT, require_program, write

BLOCK = re.compile(r"(?:<!-- ([a-z ]+): (.*) -->\n)?```(\w+)\n((?s:.*?))```\n")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return [block for block in BLOCK.findall(page.read_text(encoding="utf-8")) if block[0] != "not run"]


def run(command, folder, environment):
    done = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True, check=False)
    return done.returncode, done.stdout + done.stderr


def install_wheel(folder):
    """An environment with the wheel in it, which borrows only the dependencies from this one."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    wheel = next(folder.glob("dtypespec-*.whl"))
    subprocess.run([*pip, "--python", folder / "env", "install", "--no-deps", wheel], check=True)
    write(next(folder.glob("env/lib/*/site-packages")) / "borrowed.pth", sysconfig.get_path("purelib"))


@pytest.fixture(scope="session")
def wheel_programs(tmp_path_factory, worker_id):
    """Building the wheel compiles the core, so the workers of one run share it."""
    import fcntl

    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "wheel"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "env/bin/dtypespec").exists():
            install_wheel(folder)
    return folder / "env/bin"


@pytest.mark.runtime
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_page(page, tmp_path, request):
    folder, programs, python = tmp_path / "reader", Path(sys.executable).parent, ""
    folder.mkdir()
    environment = dict(os.environ)
    if any(key == "start" for key, *_ in blocks(page)):
        programs = request.getfixturevalue("wheel_programs")
        environment.pop("PYTHONPATH", None)  # it could put a checkout ahead of the wheel
    else:
        for part in ("spec", "generated", "examples", "benchmarks"):
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("target", "__pycache__")
            )
        (folder / ".venv").symlink_to(programs.parent)
    environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    for key, value, language, text in blocks(page):
        for tool in {"cargo", "cmake"} & set(text.split()):
            require_program(tool)
        if key == "file":
            write(folder / value, text)
        elif language == "python":
            python += text
            status, output = run([programs / "python", "-c", python], folder, environment)
            assert status == 0, f"{text}\n{output}"
        elif language in ("sh", "console"):
            for command, shown in commands(language, text):
                status, output = run(["bash", "-c", command], folder, environment)
                assert status == 0 or (status == 1 and "Traceback" not in output), f"{command}\n{output}"
                for line in shown:
                    assert line.strip().removesuffix("…") in output, (
                        f"{command}\ndid not print\n{line}\nin\n{output}"
                    )


def commands(language, text):
    lines = [line for line in text.replace("\\\n", " ").splitlines() if line.strip() not in ("", "...")]
    if language == "sh":
        return [(line, []) for line in lines]
    starts = [place for place, line in enumerate(lines) if line.startswith("$ ")]
    return [(lines[a][2:], lines[a + 1 : b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]


def test_links_between_pages_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_readme_and_the_site_list_every_page_in_one_order():
    index = (ROOT / "README.md").read_text("utf-8").partition("\n## Manual\n")[2]
    listed = re.findall(r"\]\((docs/[^)#]+)\)", index)
    assert sorted(listed) == sorted(page.relative_to(ROOT).as_posix() for page in PAGES[1:])
    assert re.findall(r"(?m) (docs/\S+\.md)$", (ROOT / "mkdocs.yml").read_text("utf-8")) == listed
