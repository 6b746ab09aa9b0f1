"""Reads the option `args`, which lists a C function's parameters in the terms of its op."""

import ctypes
from collections.abc import Sequence

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.c_function import C_TYPES, Operand, Parameter
from dtypespec.spec.model import OUT, Attribute, Op

_FLOATS = {"float": 4, "double": 8}


def operand(name: str, dtype: DType, is_one: bool = False) -> Operand:
    if dtype.is_float and dtype.storage_bits >= 32:
        return Operand(name, dtype.bits, dtype.storage_bits // 8, "float", is_one)
    is_signed = dtype.kind == "int" and dtype.signed
    return Operand(name, dtype.bits, dtype.storage_bits // 8, "signed" if is_signed else "bits", is_one)


def given_inputs(op: Op) -> Sequence[str]:
    """Those that a job has an array for. A sum is called without those that it has for each result."""
    if op.lists:
        return op.inputs[: len(op.lists.names)]
    return [name for name in op.inputs if name not in op.reduced]


class ParameterReader:
    def __init__(self, op: Op, inputs: Sequence[Operand]) -> None:
        self._op, self._operands = op, inputs
        self._inputs, self._outputs = given_inputs(op), op.results or (OUT,)
        self._sizes = ("m", "n", "k") if op.lists and op.lists.gives == "matrix" else ("n",)
        self._attributes = {name: each for name, each in op.options.items() if _can_be_passed(each)}

    def usual(self) -> list[Parameter]:
        """The attributes come last, where a function that has no use for them may leave them out."""
        needed = (at for at, name in enumerate(self._inputs) if name not in self._op.dtype_only)
        return [
            *(Parameter("input", place=at) for at in needed),
            *(Parameter("output", place=at) for at in range(len(self._outputs))),
            *(Parameter("size", name, c_type="size_t") for name in self._sizes),
            *(self._attribute(name, "") for name in self._attributes),
        ]

    def read(self, args: str) -> list[Parameter]:
        found = [self._parameter(text) for text in args.strip().strip("()").split(",")]
        inputs = sorted(each.place for each in found if each.role in ("input", "value"))
        for at, name in enumerate(self._inputs):
            if inputs.count(at) != 1 and name not in self._op.dtype_only:
                raise UsageError(f"args must name the input {name} once")
        outputs = sorted(each.place for each in found if each.role == "output")
        if outputs != list(range(len(self._outputs))) and (outputs or self._op.results):
            raise UsageError(f"args must name {' and '.join(self._outputs)} once")
        sizes = {each.name for each in found if each.role == "size"}
        has_arrays = any(each.role == "input" for each in found)
        if has_arrays and not (sizes >= set(self._sizes) or (sizes and len(self._sizes) == 1)):
            raise UsageError(f"args must name {', '.join(self._sizes)}, or the function cannot know a length")
        if not has_arrays and (outputs or sizes):
            raise UsageError("with every input passed by value, the function must return its one result")
        return found

    def _parameter(self, text: str) -> Parameter:
        *words, name = text.replace("*", " * ").split() or [""]
        c_type = "" if "*" in words else " ".join(word for word in words if word != "const")
        if c_type and c_type not in C_TYPES:
            raise UsageError(f"in args, {unknown('C type', c_type, C_TYPES)}")
        # An input may have a size's name, as ldexp's `n` has.
        if name in (*self._sizes, "bytes") and (name not in self._inputs or c_type == "size_t"):
            if c_type in (*_FLOATS, "bool") or "*" in words or ctypes.sizeof(C_TYPES[c_type or "int"]) < 4:
                raise UsageError(f"in args, {name} must be an integer of 32 or 64 bits")
            return Parameter("size", name, c_type=c_type or "size_t")
        if name in self._inputs:
            place = self._inputs.index(name)
            return self._by_value(place, c_type) if c_type else Parameter("input", place=place)
        if name in self._outputs:
            return Parameter("output", place=self._outputs.index(name))
        if name in self._attributes:
            if "*" in words:
                raise UsageError(f"in args, {name} cannot be a pointer: an attribute is passed by value")
            return self._attribute(name, c_type)
        if name.lower() == "null":
            return Parameter("null")
        if name in self._op.options:
            raise UsageError(
                f"{name} is no number or flag, so args cannot pass it; give it one value instead"
            )
        known = [*self._inputs, *self._outputs, *self._sizes, "bytes", *self._attributes, "null"]
        raise UsageError(f"args names {name[:80]!r}, but {self._op.name} has only {', '.join(known)}")

    def _by_value(self, place: int, c_type: str) -> Parameter:
        name, own = self._inputs[place], self._operands[place]
        if self._op.lists or self._op.is_reduction or self._op.reduced:
            raise UsageError(f"in args, {name} is a list, so it cannot be passed by value")
        if own.kind == "float":
            fits = _FLOATS.get(c_type) == own.width
        else:
            is_wide_enough = (
                own.bits == 1 if c_type == "bool" else ctypes.sizeof(C_TYPES[c_type]) >= own.width
            )
            fits = c_type not in _FLOATS and is_wide_enough
        if not fits:
            right = f"{'u' * (own.kind == 'bits')}int{8 * own.width}_t"
            right = ("float", "double")[own.width == 8] if own.kind == "float" else right
            raise UsageError(f"in args, {name} goes by value as {right}, not as {c_type}")
        return Parameter("value", place=place, c_type=c_type)

    def _attribute(self, name: str, c_type: str) -> Parameter:
        dtype, first = self._attributes[name].dtype, self._operands[0]
        if dtype is None:
            return Parameter("attribute", name, c_type=c_type or "int")
        if c_type and c_type not in _FLOATS:
            raise UsageError(f"in args, {name} must be a float or a double")
        is_double = dtype.bits == 64 or (first.kind == "float" and first.width == 8)
        return Parameter("attribute", name, c_type=c_type or ("double" if is_double else "float"))


def _can_be_passed(attribute: Attribute) -> bool:
    return attribute.dtype is not None or all(isinstance(value, bool) for value in attribute.values)
