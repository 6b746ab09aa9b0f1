"""One version of one profile: the plan for each call, and the errors that a Python caller expects."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from dtypespec.arrays.formats import Format
from dtypespec.arrays.plan import Plan, plan_for
from dtypespec.arrays.router import FAST, PLAIN
from dtypespec.errors import UsageError
from dtypespec.ir.lower import conversion, lower, lower_step, promoted
from dtypespec.ir.semantics import NotTaken, Semantics, ValueNotTaken
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import AttrValue, Op, Spec


class Engine:
    def __init__(self, spec: Spec, reference: str, shortcuts: bool = True) -> None:
        """Without `shortcuts`, every element goes through the rows."""
        try:
            self.semantics = Semantics(spec, reference)
        except UsageError as error:
            raise ValueError(str(error)) from None
        self.spec, self.name, self.router = spec, self.semantics.name, FAST if shortcuts else PLAIN
        self.op = lru_cache(maxsize=None)(spec.op)
        # For short calls that have been made before: the core's way to make them, and the result's dtype.
        self.known_calls: dict[Hashable, tuple[Callable[..., Any], Any]] = {}
        self.plan = lru_cache(maxsize=1 << 10)(self._plan)

    def dtypes(self, formats: Sequence[Format]) -> tuple[DType, ...]:
        return tuple(self.spec.dtypes[f.name] for f in formats)

    def conversion(self, source: Format, out: Format) -> Plan:
        first, second = self.dtypes([source, out])
        return plan_for(conversion(self.semantics, first, second), False, self.router)

    def _plan(
        self,
        op: Op,
        inputs: tuple[Format, ...],
        out: Format | None,
        settings: tuple[AttrValue | None, ...],
        strict: bool = False,
        given: tuple[Format, ...] | None = None,
    ) -> Plan:
        """An attribute that was left out is None. Steps convert arrays of the `given` dtypes."""
        semantics, result = self.semantics, self.spec.dtypes[out.name] if out else None
        attrs = {
            name: value for name, value in zip(op.attributes, settings, strict=True) if value is not None
        }
        try:
            rule = lower(semantics, op.name, self.dtypes(inputs), result, attrs)
            if rule.rejected:
                raise semantics.not_taken(op, rule.inputs, result)
        except ValueNotTaken as error:
            raise ValueError(str(error)) from None
        except NotTaken as error:
            hint = "; give a Python number its dtype, as in numpy.int8(0)" * (
                len(inputs) > len(op.tied_inputs)
            )
            raise TypeError(f"{error}{hint}") from None
        # A step that makes the same call then shares this rule, and so its tables.
        rule = lower_step(semantics, rule.resolved, rule.inputs, rule.out, rule.settings)
        return plan_for(promoted(rule, self.dtypes(given or inputs)), strict, self.router)
