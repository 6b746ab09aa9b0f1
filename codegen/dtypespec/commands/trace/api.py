"""The library's `trace`: where a model's results went wrong, and why."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from dtypespec.commands.check.worker import Worker
from dtypespec.commands.models.profiles import at_opset, require_onnx
from dtypespec.commands.trace.report import Trace
from dtypespec.errors import UsageError, unknown
from dtypespec.request import Folder
from dtypespec.runtimes.targets import ENTRY_POINTS, Target
from dtypespec.saving import replace_file
from dtypespec.spec import find_spec
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT
from dtypespec.spec.references import profile_path, split_version

RUNTIMES = ("onnxruntime", "openvino", "tvm", "onnx-reference")  # the built-in targets that take ONNX models
SIMULATED = "profile:"
STANDARD = "onnx"
DEFAULT_TIMEOUT = 600.0


def trace(
    model: str | Path,
    a: str | Path | Target,
    b: str | Path | Target | None = None,
    *,
    inputs: str | Path | Mapping[str, Any] | None = None,
    repro: str | Path | None = None,
    html: str | Path | None = None,
    provider: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    spec: Folder = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Trace:
    """Runs an ONNX model on one side or two, and judges each node on the inputs that it really got.

    A side is a runtime that takes ONNX models, or a profile, which the kernels simulate. `inputs` is an .npz
    file or arrays by name. `provider` is for onnxruntime, or for `b` if both sides are that. If a side fails,
    the result says why in `errors`, and keeps what was found.
    """
    require_onnx("trace")
    from dtypespec.commands.models.inputs import read_inputs
    from dtypespec.commands.models.loading import load_model
    from dtypespec.commands.trace.calls import calls_for
    from dtypespec.commands.trace.page import page
    from dtypespec.commands.trace.repro import write_repro
    from dtypespec.commands.trace.sides import Runtime, Side, Simulation
    from dtypespec.commands.trace.submodels import Submodels
    from dtypespec.commands.trace.walk import Walk

    profiles = [DEFAULT, *SpecFiles(find_spec(spec), []).named("profiles")]
    given = [a] if b is None else [a, b]
    if provider:
        if "onnxruntime" not in given:
            raise UsageError("a provider needs onnxruntime as a side")
        given[b == "onnxruntime"] = Target.find("onnxruntime", provider=provider)
    chosen, names = [_side(one, profiles) for one in given], _names(given)
    _check_places(repro, html)
    with ExitStack() as stack, np.errstate(all="ignore"):
        workers = [stack.enter_context(Worker(x, timeout)) if isinstance(x, Target) else None for x in chosen]
        loaded = load_model(Path(model))
        feeds = read_inputs(loaded, {} if inputs is None else inputs)
        systems = [
            worker.system.name if worker else str(x) for x, worker in zip(chosen, workers, strict=True)
        ]
        own = [
            name if not x or name in profiles else STANDARD for name, x in zip(systems, workers, strict=True)
        ]
        cuts = Submodels(loaded, Path(stack.enter_context(TemporaryDirectory(prefix="dtypespec-"))))
        calls = calls_for(loaded, spec, STANDARD, own)
        loaded = calls.model = cuts.model  # the weights are now in a file
        sides: list[Side] = []
        for name, profile, worker in zip(names, own, workers, strict=True):
            semantics = (
                calls.standard
                if profile == STANDARD
                else at_opset(calls.standard.spec, profile, loaded.opset)
            )
            sides.append(
                Runtime(name, semantics, calls, worker, cuts)
                if worker
                else Simulation(name, semantics, calls)
            )
            sides[-1].values.update(cuts.constants | feeds)
        walk = Walk(sides, feeds, progress or (lambda *_: None))
        walk.run()
        findings = [
            replace(one, repro=str(write_repro(Path(repro), number, event, cuts))) if repro else one
            for number, (one, event) in enumerate(walk.findings(), 1)
        ]
        found = Trace(
            str(model),
            calls.standard.name,
            loaded.nodes,
            walk.computing,
            tuple(map(walk.side_report, sides)),
            tuple(findings),
            tuple(walk.notes),
            walk.drift(findings),
            tuple(one.name for one in loaded.proto.graph.output),
            tuple(walk.tensors),
        )
    if html:
        replace_file(Path(html), page(found))
    return found


def _side(given: str | Path | Target, profiles: Sequence[str]) -> Target | str:
    """A runtime, or the reference of a profile."""
    if isinstance(given, Target):
        return given
    if (name := str(given)) in RUNTIMES:
        return Target.find(name)
    reference = name.removeprefix(SIMULATED)
    if profile_path(reference) or split_version(reference)[0] in profiles:
        return reference
    registered = [each.name for each in entry_points(group=ENTRY_POINTS)]
    if name in registered:
        return Target.find(name)
    raise UsageError(
        unknown("runtime or profile", reference, dict.fromkeys([*RUNTIMES, *registered, *profiles]))
    )


def _names(given: Sequence[object]) -> list[str]:
    names = [x.label if isinstance(x, Target) else str(x) for x in given]
    return (
        names
        if len(set(names)) == len(names)
        else [f"{name} {x}" for name, x in zip(names, "AB", strict=True)]
    )


def _check_places(repro: str | Path | None, html: str | Path | None) -> None:
    """Before the run, which may be long."""
    if html and not Path(html).parent.is_dir():
        raise UsageError(f"cannot write {html}: there is no folder {Path(html).parent}")
    if html and Path(html).is_dir():
        raise UsageError(f"cannot write {html}: it is a folder")
    if repro and any(place.exists() and not place.is_dir() for place in (Path(repro), *Path(repro).parents)):
        raise UsageError(f"cannot make the folder {repro}: a file is in the way")
