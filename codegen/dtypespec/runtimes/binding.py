"""Finds the binding that serves a step, and the keywords that go with it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value
from dtypespec.resources import shipped
from dtypespec.runtimes.base import Failure, Job, Misbound, Step, Unsupported, is_usual_rounding
from dtypespec.spec.bindings import Argument, Binding, BoundOperand, Constant, read_bindings
from dtypespec.spec.location import Location
from dtypespec.spec.model import RESULT, ROUNDING, AttrValue, show_attr
from dtypespec.spec.problems import SpecError


class Bound(NamedTuple):
    binding: Binding
    keywords: Mapping[str, Constant]


class Binder:
    """It reads each spec's bindings once."""

    def __init__(self, system: str) -> None:
        self._system, self._read = system, lru_cache(maxsize=8)(self._bindings)

    def _bindings(self, spec: Path | None) -> Mapping[str, Sequence[Binding]]:
        try:
            return read_bindings(spec or shipped("spec"), self._system)
        except SpecError as error:
            raise Misbound("\n".join(f"{each.at}: {each.message}" for each in error.problems)) from None

    def bind(self, job: Job, step: Step) -> Bound:
        """Raises Unsupported."""
        inputs = job.inputs_of(step)
        if not (bindings := self._read(step.spec).get(step.op)):
            raise Unsupported(f"bindings/{self._system}.yaml has no {step.op}")
        lacking = f"on {', '.join(dict.fromkeys(dtype.name for dtype in inputs))}"
        for binding in bindings:
            is_current = binding.since <= (job.version or binding.since)
            if binding.takes(inputs, step.out) and binding.ignored <= step.ignored and is_current:
                if step.widens and not binding.out_as:
                    lacking = f"from {inputs[0].name} to {step.out.name}"
                    continue
                if job.result is not None and (why := _lack_of_sum(binding, step, inputs)):
                    lacking = lacking if lacking.startswith("with") else why
                    continue
                unserved = [x for x in step.attrs.items() if not _serves(binding, *x, step, inputs[0])]
                if not unserved:
                    return Bound(binding, {**binding.constants, **_passed(binding, step.attrs)})
                lacking = f"with {unserved[0][0]}={show_attr(unserved[0][1])}"
        raise Unsupported(f"{self._system} has no {step.op} {lacking}")


def _lack_of_sum(binding: Binding, step: Step, inputs: Sequence[DType]) -> str | None:
    """Without `args`, a binding takes no input that has a value for each result."""
    places = {each.place for each in binding.args or () if isinstance(each, BoundOperand)} - {-1}
    if len(places) != len(step.args) if binding.args else step.keywords:
        return f"with {step.keywords[-1]}" if step.keywords else "without its optional inputs"
    if step.axis == 0 and not binding.axis_as:
        return "along an outer axis"
    is_named = binding.out_as or -1 in binding.dtypes or BoundOperand(-1) in (binding.args or ())
    if step.chooses_out and step.out is not inputs[0] and not is_named:
        return f"from {inputs[0].name} to {step.out.name}"
    return None


def _serves(binding: Binding, name: str, value: AttrValue, step: Step, source: DType) -> bool:
    """An attribute that the binding does not list must be at its default."""
    if passing := binding.attributes.get(name):
        return passing.values is None or value in passing.values
    if name == RESULT and step.result is not None:
        return True
    return is_usual_rounding(value, source, step.out) if name == ROUNDING else name in step.defaults


def _passed(binding: Binding, attrs: Mapping[str, AttrValue]) -> dict[str, Constant]:
    listed = (
        (binding.attributes[name], value) for name, value in attrs.items() if name in binding.attributes
    )
    return {how.keyword: how.values[value] if how.values else value for how, value in listed if how.keyword}


def argument_bits(binding: Binding, number: Argument, dtype: DType) -> int:
    """A number among the arguments of a node or an instruction has the dtype of the op's first input."""
    try:
        return parse_value(str(number), dtype)
    except ValueError as error:
        raise Unsupported(f"{binding.at}: {error}") from None


def missing(at: Location, message: str) -> Failure:
    """For a name that the system lacks. A shipped binding may just be newer than the system."""
    is_shipped = at.file.path.is_relative_to(shipped("spec").resolve())
    return Unsupported(message) if is_shipped else Misbound(f"{at}: {message}")
