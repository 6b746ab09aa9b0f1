"""Builds ONNX models from jobs, and holds what the adapters for ONNX systems share."""

import json
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np
import onnx

from dtypespec.errors import unknown
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show
from dtypespec.runtimes.arrays import (
    Array,
    array_source,
    assemble,
    call_together,
    changed_input,
    numpy_type,
    typed,
)
from dtypespec.runtimes.base import BatchAdapter, Bits, Job, Output, Rejected, Step, Unsupported
from dtypespec.runtimes.binding import Binder, Bound, argument_bits, missing
from dtypespec.spec.bindings import BoundOperand, ListShape

_BINDER = Binder("onnx")
_MODELS_KEPT = 1024
_OLDEST_OPSET = 7  # the first with NumPy's broadcasting, and the first that runtimes load


@dataclass(frozen=True)
class Graph:
    """A model in ONNX's text syntax. Constants stay apart, since that syntax loses a NaN's payload."""

    text: str
    inputs: dict[str, Array]  # each with the jobs' leading axis of calls
    constants: dict[str, Array]

    def model(self) -> onnx.ModelProto:
        model = onnx.parser.parse_model(self.text)
        for name, array in self.constants.items():
            model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
        return model


def _type(dtype: DType) -> str:
    if "onnx" not in dtype.aliases:
        raise Unsupported(f"ONNX has no {dtype.name}")
    return dtype.aliases["onnx"].lower()


@cache
def _schema(op_type: str, opset: int) -> onnx.defs.OpSchema:
    if not onnx.defs.has(op_type, opset):
        raise Unsupported(f"opset {opset} has no {op_type}")
    return onnx.defs.get_schema(op_type, opset)


@cache
def _takes(schema: onnx.defs.OpSchema, dtypes: tuple[DType, ...], out: DType, result: int) -> bool:
    formals = [schema.inputs[min(at, len(schema.inputs) - 1)] for at in range(len(dtypes))]
    bound: dict[str, DType] = {}
    return all(
        f"tensor({_type(dtype)})" in formal.types and bound.setdefault(formal.type_str, dtype) is dtype
        for formal, dtype in zip((*formals, schema.outputs[result]), (*dtypes, out), strict=True)
    )


@cache
def _broadcasts(op_type: str, opset: int, scalars: tuple[bool, ...]) -> bool:
    """Whether a scalar and an array give an array. In CastLike and PRelu the first input sets the shape."""
    declared = ", ".join(f"float{'' if is_scalar else '[2]'} x{at}" for at, is_scalar in enumerate(scalars))
    call = f"y = {op_type}({', '.join(f'x{at}' for at in range(len(scalars)))})"
    text = f'<ir_version: 7, opset_import: ["" : {opset}]> main ({declared}) => (y) {{ {call} }}'
    (result,) = onnx.shape_inference.infer_shapes(onnx.parser.parse_model(text)).graph.output
    return len(result.type.tensor_type.shape.dim) == 1


def _literal(value: Any, attribute: onnx.defs.OpSchema.Attribute) -> str:
    if isinstance(value, str | list):
        return json.dumps(value)
    return str(float(value) if attribute.type == onnx.defs.OpSchema.AttrType.FLOAT else int(value))


@cache
def _op_types() -> frozenset[str]:
    return frozenset(each.name for each in onnx.defs.get_all_schemas() if not each.domain)


def _bind(job: Job, step: Step) -> Bound:
    bound = _BINDER.bind(job, step)
    for name in bound.binding.names:
        if name not in _op_types():
            raise missing(bound.binding.at, unknown("ONNX op", name, _op_types()))
    return bound


def _scalar(bits: int, dtype: DType) -> str:
    """ONNX's text syntax takes the bits of a float narrower than 32 bits."""
    value = str(bits) if dtype.kind != "int" and dtype.bits < 32 else show(dtype, bits)
    return f"Constant <value = {_type(dtype)} {{{value}}}> ()"


def _node(job: Job, step: Step, names: Sequence[str], result: str, opset: int) -> list[str]:
    binding, keywords = _bind(job, step)
    if opset < (since := step.since or job.version or 0):
        raise Unsupported(
            f"the profile's {binding.name} is that of opset {since}, and this system, "
            f"with onnx {onnx.__version__}, runs it only up to opset {opset}; "
            f"add @{opset} to the profile's name"
        )
    schema, attrs, lines = _schema(binding.name, opset), dict[str, object](keywords), []
    dtypes, args, given = job.inputs_of(step), list[str](), list[DType]()
    for each in binding.arguments(len(step.args)):
        if isinstance(each, BoundOperand):
            args.append(names[step.args[each.place]])
            given.append(dtypes[each.place])
        elif isinstance(each, ListShape):
            args.append(f"{names[0]}_{len(args)}")
            given.append(dtypes[0])
        else:
            args.append(f"{result}_{len(args)}")
            given.append(dtypes[0])
            lines.append(f"{args[-1]} = {_scalar(argument_bits(binding, each, dtypes[0]), dtypes[0])}")
    if not schema.min_input <= len(args) + bool(binding.axis_as) or len(args) > schema.max_input:
        raise missing(binding.at, f"{binding.name}-{schema.since_version} does not take {len(args)} input(s)")
    scalars = [index < len(job.arrays) and job.is_scalar(index) for index in step.args]
    if step.results > schema.max_output:
        raise missing(binding.at, f"{binding.name}-{schema.since_version} has no {step.results} outputs")
    if not _takes(schema, tuple(given), step.out, step.result or 0):
        raise Unsupported(f"{binding.name}-{schema.since_version} does not take these dtypes")
    if not all(scalars[at] for at in binding.scalars) and job.shape[1] != 1:
        raise Unsupported(f"ONNX's {binding.name} takes some inputs only as scalars")
    is_mixed = len(args) == 2 and set(scalars) == {False, True}
    if is_mixed and not binding.args and not _broadcasts(binding.name, opset, tuple(scalars)):
        raise Unsupported(f"ONNX's {binding.name} does not broadcast this input")
    if binding.out_as:
        attrs[binding.out_as] = onnx.TensorProto.DataType.Value(_type(step.out).upper())
    if binding.per_axis and not all(scalars[1:]):
        attrs[binding.per_axis] = 0
    if job.result is not None:
        attrs |= {"keepdims": 0} if "keepdims" in schema.attributes else {}
        if binding.axis_as and step.axis is not None:
            axis, is_list = abs(step.axis), binding.axis_as == "axes"
            if binding.axis_as in schema.attributes or binding.axis_as != schema.inputs[-1].name:
                attrs[binding.axis_as] = [axis] if is_list else axis
            else:
                lines.append(f"{result}_axes = Constant <value = int64{'[1]' * is_list} {{{axis}}}> ()")
                args.append(f"{result}_axes")
    elif job.arrays[0].ndim == 3:  # a reduction, of each row
        attrs["keepdims"] = 0
        if "axis" in schema.attributes or "axes" in schema.attributes:
            attrs |= {"axis": 1} if "axis" in schema.attributes else {"axes": [1]}
        else:
            lines.append(f"{result}_axes = Constant <value = int64[1] {{1}}> ()")
            args.append(f"{result}_axes")
    if lacking := attrs.keys() - schema.attributes.keys():
        message = f"{binding.name}-{schema.since_version} has no {min(lacking)}"
        is_ever = min(lacking) in onnx.defs.get_schema(binding.name).attributes
        raise Unsupported(message) if is_ever else missing(binding.at, message)
    listed = ", ".join(
        f"{name} = {_literal(value, schema.attributes[name])}" for name, value in attrs.items()
    )
    results = (result if at == (step.result or 0) else f"{result}_other{at}" for at in range(step.results))
    return [
        *lines,
        f"{', '.join(results)} = {binding.name}{f' <{listed}> ' if listed else ''}({', '.join(args)})",
    ]


def _operand(job: Job, index: int) -> Array:
    """An array of one element stands in for an input that must be a scalar."""
    array = typed(job.arrays[index], job.dtypes[index])
    if array.shape[1:] != (1,) or job.result is not None:
        return array
    scalars = (step.args[at] for step in job.steps for at in _bind(job, step).binding.scalars)
    return array[:, 0] if index in scalars else array


def _filled(job: Job) -> dict[int, Array]:
    """The lists of one number that a node needs, such as a norm's weight, by their places."""
    binding, dtype = _bind(job, job.steps[0]).binding, job.dtypes[0]
    shape, kind = (job.calls, job.arrays[0].shape[-1]), job.arrays[0].dtype
    numbers = {at: each.filled for at, each in enumerate(binding.args or ()) if isinstance(each, ListShape)}
    return {
        at: typed(np.full(shape, argument_bits(binding, x or 0, dtype), kind), dtype)
        for at, x in numbers.items()
    }


def _dims_of_sum(job: Job, suffix: str, dynamic: bool) -> tuple[list[str], str]:
    """Those of each input, and of the result. Sizes that must agree get one name."""
    step, shapes = job.steps[0], [array.shape[1:] for array in job.arrays]
    assert job.result is not None
    if not dynamic:
        named = [list(map(str, shape)) for shape in (*shapes, job.result)]
    elif step.axis is None:
        named = [["m", "k"], ["k", "n"], *(["m", "n"][2 - len(shape) :] for shape in shapes[2:]), ["m", "n"]]
    else:
        whole = ["k", "m"] if step.axis == 0 else ["m", "k"]
        named = [whole if len(shape) == 2 else ["m"][: len(shape)] for shape in (*shapes, job.result)]
    *inputs, result = (
        f"[{','.join(dim + suffix * dynamic for dim in dims)}]" if dims else "" for dims in named
    )
    return inputs, result


def last_change(job: Job) -> int:
    """The oldest opset at which both ONNX and the profile have the job's op as at its version."""
    step, newest = job.only_step(), onnx.defs.onnx_opset_version()
    binding = _bind(job, step).binding
    schema = _schema(binding.name, min(job.version or newest, newest))
    return max(_OLDEST_OPSET, schema.since_version, binding.since, step.since or 0)


def build(
    jobs: Sequence[Job], newest: int | None = None, dynamic: bool = False, lagging: Mapping[str, int] = {}
) -> Graph:
    """One model with an output for each job, at their opset. Raises Unsupported.

    If the system or the onnx package lacks that opset, the newest that both have stands in for it, but only
    for an op of which the profile says the same in both. No result is judged by another opset's rules.
    """
    limits = [lagging.get(_bind(job, step).binding.name) for job in jobs for step in job.steps]
    opset = min(filter(None, [jobs[0].version, newest, onnx.defs.onnx_opset_version(), *limits]))
    declared, outputs, nodes = [], [], []
    inputs, constants = {}, {}
    for number, job in enumerate(jobs):
        suffix = f"_{number}" if number else ""
        names = [f"x{index}{suffix}" for index in range(len(job.arrays))]
        length = f"n{suffix}" if dynamic and job.form != "constant" else str(job.shape[1])
        of_sum, result_dims = (
            ([], f"[{length}]") if job.result is None else _dims_of_sum(job, suffix, dynamic)
        )
        for index, (name, dtype) in enumerate(zip(names, job.dtypes, strict=True)):
            array = _operand(job, index)
            if job.is_constant(index):
                constants[name] = array[0, ...]
                continue
            inputs[name] = array
            rest = [f"m{suffix}" if dynamic else str(size) for size in array.shape[2:]]
            dims = f"[{','.join([length, *rest])}]" if array.ndim > 1 else ""
            declared.append(f"{_type(dtype)}{of_sum[index] if of_sum else dims} {name}")
        for at, array in _filled(job).items() if of_sum else ():
            inputs[f"{names[0]}_{at}"] = array
            declared.append(f"{_type(job.dtypes[0])}[{of_sum[0].rpartition(',')[2]} {names[0]}_{at}")
        for at, step in enumerate(job.steps, start=1):
            result = f"y{suffix}" if at == len(job.steps) else f"t{at}{suffix}"
            nodes += _node(job, step, names, result, opset)
            names.append(result)
        outputs.append(f"{_type(job.out)}{'' if job.steps[-1].gives_one else result_dims} y{suffix}")
    ir_version = max(4, onnx.helper.find_min_ir_version_for([onnx.helper.make_opsetid("", opset)]))
    head = f'<ir_version: {ir_version}, opset_import: ["" : {opset}]>'
    body = "".join(f"  {node}\n" for node in nodes)
    return Graph(
        f"{head}\nmain ({', '.join(declared)}) => ({', '.join(outputs)}) {{\n{body}}}", inputs, constants
    )


class OnnxAdapter(BatchAdapter):
    """A system that loads ONNX models. A subclass gives a stand-alone `load`, which scripts quote."""

    standard = "onnx"
    batch = 1
    forms = frozenset({"array", "scalar", "constant"})
    newest: int | None = None  # the newest opset that it loads
    lagging: Mapping[str, int] = {}  # by op type, the newest opset with a kernel, if that is an older one
    opset = onnx.defs.onnx_opset_version()
    static: ClassVar[Collection[str]] = ()  # the op types that it compiles only for a fixed shape
    imports: ClassVar[tuple[str, ...]] = ()
    load: Callable[..., Any]  # from a model and the options to a function on arrays

    def __init__(self, **options: str) -> None:
        self.options = options
        self._loaded: dict[Hashable, Callable[..., Sequence[Array]]] = {}

    def admit(self, job: Job) -> None:
        if self.batch > 1 and self._key([job]) not in self._loaded:
            build([job], self.newest, lagging=self.lagging)

    def _is_dynamic(self, jobs: Sequence[Job]) -> bool:
        steps = ((job, step) for job in jobs for step in job.steps if self.static)
        return self.any_length and not any(_bind(*each).binding.name in self.static for each in steps)

    def _key(self, jobs: Sequence[Job]) -> Hashable:
        """Jobs with one key need the same model, unless they hold constants."""

        is_dynamic = self._is_dynamic(jobs)

        def shape(bits: Bits) -> object:
            return (bits.ndim, bits.shape[1:2] == (1,)) if is_dynamic else bits.shape[1:]

        return tuple(
            (*(step.key for step in job.steps), job.dtypes, job.form, job.version, *map(shape, job.arrays))
            for job in jobs
        )

    def run_together(self, jobs: Sequence[Job]) -> list[Output]:
        function = self._loaded.get(key := self._key(jobs)) or self._load(jobs, key)
        given = [
            (at, array)
            for job in jobs
            for at, array in [
                *((at, _operand(job, at)) for at in range(len(job.arrays)) if not job.is_constant(at)),
                *(_filled(job).items() if job.result is not None else ()),
            ]
        ]
        inputs = [array.copy() for _, array in given]
        outputs = call_together(function, inputs, jobs)
        for (at, before), after in zip(given, inputs, strict=True):
            if after.tobytes() != before.tobytes():
                raise changed_input(at)
        return outputs

    def _load(self, jobs: Sequence[Job], key: Hashable) -> Callable[..., Sequence[Array]]:
        graph = build(jobs, self.newest, self._is_dynamic(jobs), self.lagging)
        function = None if graph.constants else self._loaded.get(graph.text)
        try:
            function = function or self.load(graph.model(), **self.options)
        except Exception as error:
            raise Rejected(str(error)) from error
        if not graph.constants:
            for oldest in list(self._loaded)[:-_MODELS_KEPT]:
                del self._loaded[oldest]
            self._loaded[key] = self._loaded[graph.text] = function
        return function

    def script(self, job: Job) -> str:
        graph = build([job], self.newest, self._is_dynamic([job]), self.lagging)
        body = [f"model = onnx.parser.parse_model('''\n{graph.text}''')"]
        for index, (bits, dtype) in enumerate(zip(job.arrays, job.dtypes, strict=True)):
            name = f"x{index}"
            shape = graph.constants[name].shape if name in graph.constants else graph.inputs[name].shape[1:]
            body.append(f"{name} = {array_source(bits.reshape(shape), numpy_type(dtype))}")
        for at, array in _filled(job).items() if job.result is not None else ():
            body.append(f"x0_{at} = {array_source(array[0].view(job.arrays[0].dtype), array.dtype)}")
        for name in graph.constants:
            body.append(f'model.graph.initializer.append(onnx.numpy_helper.from_array({name}, "{name}"))')
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        body.append(f"[y] = load(model{options})({', '.join(graph.inputs)})")
        return assemble(["import onnx", *self.imports], [self.load], body)
