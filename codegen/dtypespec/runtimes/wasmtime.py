"""WebAssembly's scalar instructions, compiled and run by wasmtime. A trap is a refusal."""

from importlib.metadata import version
from typing import Any

import numpy as np

from dtypespec.runtimes.base import Adapter, Job, Output, Refused, Step, Unsupported, bits_type
from dtypespec.runtimes.binding import Binder, argument_bits, missing
from dtypespec.spec.bindings import Binding, BoundOperand

_PAGE = 65536
_TYPES = {
    "bool": "i32",
    "int32": "i32",
    "uint32": "i32",
    "int64": "i64",
    "uint64": "i64",
    "float32": "f32",
    "float64": "f64",
}

_SCRIPT = """\
import wasmtime

store = wasmtime.Store()
module = wasmtime.Module(store.engine, '''
{text}
''')
exports = wasmtime.Instance(store, module, []).exports(store)
exports["memory"].grow(store, {pages})
exports["memory"].write(store, bytes.fromhex("{data}"), 0)
exports["run"](store, {count})
memory = exports["memory"].read(store, 0, {size})
print(*(hex(int.from_bytes(memory[at : at + 8], "little")) for at in range(0, {size}, {record})))
"""


class WasmtimeAdapter(Adapter):
    name = "wasmtime"
    standard = "wasm"
    forms = frozenset({"array", "constant"})
    compiles = True
    any_length = True

    def __init__(self) -> None:
        import wasmtime

        self._wasmtime: Any = wasmtime
        self._engine = wasmtime.Engine()
        self._binder = Binder("wasm")
        self._modules: dict[str, Any] = {}

    def version(self) -> str:
        return version("wasmtime")

    def run(self, job: Job) -> Output:
        text = _module(job, self._binder)
        try:
            module = self._modules.get(text) or self._wasmtime.Module(self._engine, text)
        except self._wasmtime.WasmtimeError as error:
            at = self._binder.bind(job, job.steps[-1]).binding.at
            raise missing(at, str(error).splitlines()[0]) from None
        if job.form != "constant":
            self._modules[text] = module
        records = _records(job)
        with self._wasmtime.Store(self._engine) as store:
            exports = self._wasmtime.Instance(store, module, []).exports(store)
            exports["memory"].grow(store, records.nbytes // _PAGE)
            exports["memory"].write(store, bytearray(records.tobytes()), 0)
            try:
                exports["run"](store, len(records))
            except self._wasmtime.Trap as trap:
                raise Refused(trap.message.strip().splitlines()[-1].strip()) from None
            after = np.frombuffer(exports["memory"].read(store, 0, records.nbytes), "<u8")
        results = after.reshape(records.shape)[:, 0]
        return Output(job.out.name, results.astype(bits_type(job.out)).reshape(job.shape))

    def script(self, job: Job) -> str:
        records = _records(job)
        return _SCRIPT.format(
            text=_module(job, self._binder),
            pages=records.nbytes // _PAGE,
            data=records.tobytes().hex(),
            count=len(records),
            size=records.nbytes,
            record=records[0].nbytes,
        )


def _records(job: Job) -> np.ndarray[Any, Any]:
    """The module's memory. For each element: eight bytes for the result, then eight for each operand."""
    columns = [np.broadcast_to(array.reshape(job.calls, -1), job.shape).ravel() for array in job.arrays]
    return np.stack([np.zeros_like(columns[0]), *columns], axis=1).astype("<u8")


def _module(job: Job, binder: Binder) -> str:
    names = [dtype.name for dtype in job.dtypes] + [step.out.name for step in job.steps]
    if lacking := [name for name in names if name not in _TYPES]:
        raise Unsupported(f"WebAssembly has no {lacking[0]}")
    calls = []
    for step in job.steps:
        binding, first = binder.bind(job, step).binding, job.inputs_of(step)[0]
        args: list[int | str] = [
            step.args[each.place]
            if isinstance(each, BoundOperand)
            else _constant(argument_bits(binding, each, first), _TYPES[first.name])
            for each in binding.arguments(len(step.args))
        ]
        dtypes = [names[each] if isinstance(each, int) else first.name for each in args]
        calls.append((_instruction(step, binding, dtypes), args))

    def element(place: int) -> str:
        values = []
        for index, array in enumerate(job.arrays):
            kind = _TYPES[names[index]]
            if job.is_constant(index):
                values.append(_constant(int(array.flat[0 if job.is_scalar(index) else place]), kind))
            else:
                values.append(f"({kind}.load offset={8 * (index + 1)} (local.get $at))")
        for instruction, args in calls:
            operands = (values[each] if isinstance(each, int) else each for each in args)
            values.append(f"({instruction} {' '.join(operands)})")
        return (
            f"      ({_TYPES[job.out.name]}.store (local.get $at) {values[-1]})\n"
            f"      (local.set $at (i32.add (local.get $at) (i32.const {8 * (len(job.arrays) + 1)})))\n"
        )

    varies = any(job.is_constant(index) and not job.is_scalar(index) for index in range(len(job.arrays)))
    unrolled = job.shape[1] if varies else 1
    return (
        '(module\n  (memory (export "memory") 1)\n'
        '  (func (export "run") (param $left i32) (local $at i32)\n    (loop $next\n'
        + "".join(map(element, range(unrolled)))
        + f"      (br_if $next (local.tee $left (i32.sub (local.get $left) (i32.const {unrolled})))))))"
    )


def _constant(bits: int, kind: str) -> str:
    integer = f"(i{kind[1:]}.const {bits:#x})"
    return integer if kind[0] == "i" else f"({kind}.reinterpret_i{kind[1:]} {integer})"


def _instruction(step: Step, binding: Binding, inputs: list[str]) -> str:
    if binding.name == "convert":
        return _conversion(step, inputs[0], step.out.name)
    if len(set(inputs[:2] if binding.name == "select" else inputs)) > 1:
        raise Unsupported(f"WebAssembly has no instruction for {step.op} on {', '.join(inputs)}")
    return binding.name if binding.name == "select" else f"{_TYPES[inputs[0]]}.{binding.name}"


def _conversion(step: Step, source: str, target: str) -> str:
    have, want = _TYPES[source], _TYPES[target]
    sign = "u" if "uint" in _family(target if have[0] == "f" else source) else "s"
    saturate = step.attrs.get("saturate", False)
    rounding = "toward_zero" if (have[0], want[0]) == ("f", "i") else "nearest_even"
    may_round = "f" in (have[0], want[0])
    if have == want or "bool" in (source, target):
        raise Unsupported(f"WebAssembly has no instruction from {source} to {target}")
    if may_round and step.attrs.get("rounding", rounding) != rounding:
        raise Unsupported(f"WebAssembly converts {source} to {target} with the rounding {rounding} only")
    if rounding == "toward_zero":
        return f"{want}.trunc{'_sat' if saturate else ''}_{have}_{sign}"
    if saturate:
        raise Unsupported("WebAssembly saturates from float to integer only")
    named = {"i64": f"extend_i32_{sign}", "i32": "wrap_i64", "f64": "promote_f32", "f32": "demote_f64"}
    return f"{want}.{named[want]}" if have[0] == want[0] else f"{want}.convert_{have}_{sign}"


def _family(dtype: str) -> str:
    return dtype.rstrip("0123456789")
