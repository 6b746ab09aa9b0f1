"""Checks real systems, and rewrites their parts of docs/results.md, or of docs/results-sums.md.

Usage: python -m benchmarks.results [--sums] [--form FORM] [--write-deviations] [SYSTEM ...]

With no name, every system runs. The page is saved after each one, and the others keep their results.
The whole reports go to build/results.
"""

import argparse
import gc
import json
import platform
import re
import shlex
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

import dtypespec
from dtypespec.commands.check import report_text
from dtypespec.commands.check.api import NotJudged
from dtypespec.commands.check.deviations import excuse, stale
from dtypespec.commands.check.findings import Finding, Report, by_cause, gravity, mildness, plainness
from dtypespec.commands.check.forms import FORMS
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from dtypespec.spec.deviations import Deviations

from .avx2 import hold_to_avx2

ROOT = Path(__file__).resolve().parents[1]
SPEC, REPORTS = ROOT / "spec", ROOT / "build/results"
# Each system, and the standard that it implements.
SYSTEMS = {
    "numpy": None,
    "torch": None,
    "torch-compile": None,
    "jax": None,
    "executorch": None,
    "executorch-xnnpack": None,
    "onnxruntime": "onnx",
    "onnx-reference": "onnx",
    "tvm": "onnx",
    "openvino": "onnx",
    "rten": "onnx",
    "wasmtime": "wasm",
    "cuda": None,
}
COUNTS = ("passed", "known", "failed", "open", "unsupported", "unjudged")
# The parts under "What is covered" describe the figures on the pages. Edit them after a run of more ops.
INTRODUCTION = """\
# Results

This page shows what [`dtypespec check`](check.md) found in real systems. The [sums](results-sums.md) have a
page of their own.

## What is covered

The runs cover 74 ops and every dtype, as far as a system has them. They leave out the sums, and these ops:

acos, acosh, asin, asinh, atan, atanh, block_quotient, cast_like, cbrt, celu, cosh, dynamic_quantize_linear,
elu, erfc, exp2, frexp, geglu, hard_sigmoid, hard_swish, hypot, ldexp, log10, log_sigmoid, logaddexp, max,
min, mish, nan_to_num, nextafter, prelu, reduce_all, reduce_any, requantize, saturating_add,
saturating_subtract, selu, shrink, silu, sinh, softsign, swiglu, tan, thresholded_relu.

For the full lists of known bugs, see [`spec/deviations/`](../spec/deviations). For what each system does by
design, see its profile's page in [the reference](../generated/docs/index.md).

Each library was held to its AVX2 kernels, if it has a setting for that. With AVX-512, torch and OpenVINO show
more bugs.

`python -m benchmarks.results` runs every op but the sums, and rewrites this page. Name some systems to
refresh only those, and give `--form` for a shorter run.

## How to read the tables

ONNX Runtime has two lines in the summary. The first is a check against its own
[profile](glossary.md#profile), where its listed bugs count as known. The second is a check against the
standard that it implements, where nothing is excused. [Counts](check.md#counts) explains the columns. The
counts depend on our cases as much as on the system, so they are no ranking.

A system's own section lists its findings against the standard, with one line for each op and class.

| Column | Meaning |
|---|---|
| Class | [How firm the finding is](check.md#classes). The standard is ONNX 1.24.0. |
| Causes | How many distinct faults there are, by [row](glossary.md#row) and kind of failure |
| Cases | How many [cases](glossary.md#case) failed |
| Example | The inputs of one case, with its dtypes and attributes in brackets |
| Got | The result, with the [form](check.md#forms) in parentheses if that matters |

## Summary
"""
OF_SUMS = """\
# Results for sums

This page shows what [`dtypespec check`](check.md) found in the [sums](sums.md) of real systems.
[Results](results.md#how-to-read-the-tables) says how to read the tables. In an example, `[255 x259]` is a
list of 259 elements that are all 255.

## What is covered

The runs cover 13 ops: cumulative_sum, layer_norm, log_softmax, matmul, matmul_integer, matmul_scaled,
reduce_logsumexp, reduce_mean, reduce_prod, reduce_sum, rms_norm, softmax and vecdot. They leave out mean,
reduce_l1, reduce_l2, reduce_log_sum, reduce_sum_square and sum. If a system takes no addend, a case with one
counts as unsupported.

For the full lists of known bugs, see [`spec/deviations/`](../spec/deviations). For what each system does by
design, see its profile's page in [the reference](../generated/docs/index.md).

The processor had VNNI. Without it, ONNX Runtime also saturates its 8-bit products, which a test shows under
QEMU.

`python -m benchmarks.results --sums` runs every sum, and rewrites this page.

## Summary
"""
WITHOUT_SUMS = ("rten", "wasmtime", "cuda")


def cuda_runner(folder: Path) -> Target:
    headers = distribution("nvidia-cuda-runtime").locate_file("nvidia/cu13/include")
    folder.mkdir(parents=True, exist_ok=True)
    flags = [
        "-std=c++17",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-isystem",
        str(headers),
        "-o",
        folder / "cuda-runner",
    ]
    subprocess.run(["g++", *flags, ROOT / "examples/runners/cuda/runner.cpp"], check=True)
    return Target.runner(shlex.quote(str(folder / "cuda-runner")))


def target_for(system: str) -> Target:
    if system == "cuda":
        return cuda_runner(ROOT / "build")
    if system == "executorch-xnnpack":
        return Target(system, "benchmarks.avx2:xnnpack_on_avx2")
    if system != "rten":
        return Target.find(system)
    manifest = ROOT / "examples/runners/rten/Cargo.toml"
    build = ["cargo", "build", "--release", "--message-format=json", "--manifest-path", str(manifest)]
    messages = subprocess.check_output(build, text=True).splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return Target.runner(shlex.quote(program))


def measure(system: str, forms: list[str], record: bool, sums: bool) -> list[Report]:
    ops = [name for name, op in load_spec(SPEC, profiles=[]).ops.items() if bool(op.lists) == sums]
    target, reports = target_for(system), []

    def check(**keywords) -> Report:
        try:
            return dtypespec.check(target, spec=SPEC, ops=ops, forms=forms, **keywords)
        except NotJudged as error:  # no system has every op
            return error.report

    if (SPEC / f"profiles/{system}.yaml").exists():
        known = SPEC / f"deviations/{system}.yaml"
        record, listed = record and known.exists(), known if known.exists() else None
        reports.append(check(profile=system, deviations=listed, write_deviations=known if record else None))
        if record:
            excuse_all(reports[0], Deviations.read(known, load_spec(SPEC, profiles=[system])))
    if standard := SYSTEMS[system]:
        reports.append(check(profile=standard))
    return reports


def excuse_all(report: Report, known: Deviations) -> None:
    """What a second run would report, now that the list is up to date."""
    report.findings = [each for each in excuse(report.findings, known, report) if each.reason is None]
    report.stale = stale(known, report)


def table_row(*cells: object) -> str:
    return "| " + " | ".join(" ".join(str(cell).split()).replace("|", "\\|") for cell in cells) + " |"


def table(header: tuple[str, ...], rows: list[str]) -> str:
    return "\n".join([table_row(*header), "|---" * len(header) + "|", *rows])


def without_bits(text: str) -> str:
    return re.sub(r" \(0x[0-9a-f]+\)", "", text)


def findings_table(findings: list[Finding]) -> str:
    """A line for each class and op, worst first, with the gravest fault on its plainest input."""
    by_op: dict[tuple[int, str], list[Finding]] = {}
    for finding in findings:
        by_op.setdefault((mildness(finding.breach), finding.signature.op), []).append(finding)
    rows = []
    for (_, op), group in sorted(by_op.items()):
        shown = min(group, key=lambda each: (gravity(each), plainness(each.example)))
        example = shown.example
        call = f"{example.show_inputs()} [{example.signature}]"
        got = example.show_result(shown.position)
        if shown.kind == "refusal":  # a system's message is long, and may hold a path
            got = "an error"
        if shown.depends_on_form:
            got += f" ({shown.position})"
        cells = [f"`{without_bits(text)}`" for text in (call, example.allowed.describe(), got)]
        counts = len(by_cause(group)), f"{sum(each.count for each in group):,}"
        rows.append(table_row(shown.breach, op, *counts, *cells))
    return table(("Class", "Op", "Causes", "Cases", "Example", "Expected", "Got"), rows)


def section(system: str, reports: list[Report]) -> str:
    host, forms = f"{platform.machine()} {platform.system()}", ", ".join(reports[0].forms)
    parts = [f"## {system}", f"Version {reports[0].version}, on {host}. Forms: {forms}."]
    for report in reports:
        if report.known:
            path = f"spec/deviations/{system}.yaml"
            ops = ", ".join(sorted({each.signature.op for each in report.known}))
            parts.append(f"It has known deviations in {ops}. `{path}` gives the reasons.")
        if report.stale:
            parts.append(f"Known deviations that no longer reproduce: {len(report.stale)}.")
        if report.findings:
            parts += [f"Findings against `{report.profile}`:", findings_table(report.findings)]
        elif not report.known:
            parts.append(f"It has no findings against `{report.profile}`.")
    return "\n\n".join(parts)


def updated(page: str, system: str, reports: list[Report], sums: bool = False) -> str:
    """The page with one system's lines and section replaced."""
    summary, *rest = re.split(rf"^(?=## (?:{'|'.join(SYSTEMS)})$)", page, flags=re.MULTILINE)
    sections = {text.split()[1]: text.strip() for text in rest} | {system: section(system, reports)}
    lines = {name: re.findall(rf"^\| \[{name}\].*", summary, re.MULTILINE) for name in SYSTEMS}
    lines[system] = [
        table_row(
            f"[{system}](#{system})",
            report.version.split()[0],
            f"`{report.profile}`",
            *(f"{getattr(report.tally, count):,}" for count in COUNTS),
        )
        for report in reports
    ]
    header = ("System", "Version", "Profile", *(count.title() for count in COUNTS))
    parts = [
        (OF_SUMS if sums else INTRODUCTION).strip(),
        table(header, [line for name in SYSTEMS for line in lines[name]]),
    ]
    if missing := [name for name in SYSTEMS if name not in (*sections, *WITHOUT_SUMS * sums)]:
        parts.append(f"These systems are not measured here: {', '.join(missing)}.")
    return "\n\n".join(parts + [sections[name] for name in SYSTEMS if name in sections]) + "\n"


def main() -> int:
    hold_to_avx2()
    gc.set_threshold(100_000)  # as the command line does
    parser = argparse.ArgumentParser(description="Check real systems, and rewrite their results.")
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=", ".join(SYSTEMS))
    parser.add_argument("--form", action="append", choices=FORMS, help="only these forms, beside body")
    parser.add_argument("--write-deviations", action="store_true", help="also update spec/deviations")
    parser.add_argument("--sums", action="store_true", help="the sums, in place of the other ops")
    parser.add_argument("--page", type=Path)
    options = parser.parse_args()
    options.page = options.page or ROOT / f"docs/results{'-sums' * options.sums}.md"
    if unknown := set(options.systems) - set(SYSTEMS):
        parser.error(f"unknown system {min(unknown)}; choose from {', '.join(SYSTEMS)}")
    status = 0
    for system in options.systems or [name for name in SYSTEMS if name not in WITHOUT_SUMS * options.sums]:
        try:
            reports = measure(system, options.form or list(FORMS), options.write_deviations, options.sums)
        except (
            dtypespec.UsageError,
            dtypespec.SpecError,
            OSError,
            PackageNotFoundError,
            subprocess.CalledProcessError,
        ) as error:
            print(f"{system} could not run, and keeps its results: {error}", file=sys.stderr)
            status = 2
            continue
        REPORTS.mkdir(parents=True, exist_ok=True)
        for report in reports:
            (REPORTS / f"{system}-{report.profile}{'-sums' * options.sums}.txt").write_text(
                report_text.text(report, verbose=True), "utf-8"
            )
        page = options.page.read_text("utf-8") if options.page.exists() else ""
        options.page.write_text(updated(page, system, reports, options.sums), "utf-8")
        print(f"{system}: {sum(report.seconds for report in reports):.0f} s", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
