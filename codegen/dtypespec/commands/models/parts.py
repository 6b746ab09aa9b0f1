"""Breaks each kind of node into our ops. This is structure alone: the tables say what the ops allow."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto

from dtypespec.commands.models import layouts, nodes, windows
from dtypespec.commands.models.layouts import Arrays, Layout
from dtypespec.commands.models.nodes import Meaning
from dtypespec.commands.models.structure import UNREAD, Step, Structure
from dtypespec.numerics.dtype import Datum, DType, Rational
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.runtimes.arrays import Array
from dtypespec.spec.model import RESULT, AttrValue, Op, Spec

_Inputs = Sequence[Array | None]
ONE_AXIS = 13  # the opset before which a softmax took all the later axes too
_EXTREMES: Mapping[str, Callable[[Array], Array]] = {"reduce_min": np.min, "reduce_max": np.max}
_FACTORS = ("x", "x_zero_point"), ("y", "y_zero_point")


@dataclass
class _Builder:
    spec: Spec
    node: NodeProto
    attrs: Mapping[str, Any]
    given: Sequence[DType | None]
    out: DType
    steps: list[Step] = field(default_factory=list)
    operands: dict[str, DType] = field(default_factory=dict)
    sources: dict[str, int] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    summaries: dict[str, Callable[[Array], Array]] = field(default_factory=dict)

    def has(self, at: int) -> bool:
        return at < len(self.node.input) and bool(self.node.input[at])

    def dtype(self, name: str) -> DType:
        return self.operands.get(name) or next(step.out for step in self.steps if step.name == name)

    def input(self, name: str, at: int, dtype: DType | None = None) -> str:
        """It is converted to `dtype`, which must hold it. One that the node lacks is left out."""
        found = dtype or self.given[at]
        assert found
        self.operands[name] = found
        if self.has(at):
            self.sources[name] = at
        return name

    def left_out(self, name: str, dtype: DType) -> str:
        self.operands[name] = dtype
        return name

    def number(self, name: str, value: float, dtype: DType) -> str:
        self.operands[name], self.numbers[name] = dtype, _number_bits(value, dtype)
        return name

    def step(self, name: str, op: str, *inputs: str, out: DType | None = None, **attrs: AttrValue) -> str:
        self.steps.append(Step(name, Meaning(op, tuple(attrs.items())), inputs, out or self.dtype(inputs[0])))
        return name

    def working_dtype(self) -> DType:
        """It holds the node's float inputs and its attributes."""
        return max([self.spec.dtype("float32"), *filter(None, self.given)], key=lambda dtype: dtype.bits)

    def narrowed(self, name: str) -> None:
        if self.dtype(name) is not self.out:
            self.step("result", "cast", name, out=self.out)

    def done(self, arrange: Callable[[Arrays, _Inputs], Layout], *rest: Any, **more: Any) -> Structure:
        operands = self.operands, self.sources, self.numbers, self.summaries
        return Structure(tuple(self.steps), *operands, arrange, *rest, **more)


def _number_bits(number: float, dtype: DType) -> int:
    if np.isfinite(number) and number:
        return nearest_bits(Rational(number), dtype)
    kind = "qnan" if np.isnan(number) else "inf" if number else "finite"
    return dtype.encode(Datum(kind, bool(np.signbit(number)))) or 0  # type: ignore[arg-type]


def _bound(b: _Builder, op: Op, meaning: Meaning, opset: int) -> Structure:
    """A node that a binding names."""
    read = _inputs_read(op, meaning)
    for at, name in enumerate(op.inputs):
        if name not in read:  # only its dtype matters, and its shape may be any
            b.number(UNREAD + name, 0, (b.has(at) and b.given[at]) or b.out)
            continue
        if name in op.reduced:
            b.summaries[b.input(name, 0)] = _EXTREMES[op.reduced[name]]
            continue
        if b.has(at):
            # Pow's exponent may have a dtype of its own.
            b.input(name, at, b.operands[op.tied_inputs[0]] if name in op.tied_inputs[1:] else None)
            continue
        dtype = b.dtype(op.inputs[0]) if name in op.optional and not op.lists else b.out
        if name in b.attrs or name not in op.optional:
            b.number(name, b.attrs.get(name, 0), dtype)
        else:
            b.left_out(name, dtype)
    b.steps.append(Step("result", meaning, tuple(UNREAD * (x not in read) + x for x in op.inputs), b.out))
    attrs, gives = b.attrs, op.lists.gives if op.lists else "one" if op.is_reduction else None
    listed = op.lists.inputs if op.lists else op.inputs
    if gives == "matrix":
        return b.done(lambda x, _: layouts.matrices(x, listed[:1], listed[1:]), gives, listed[:1], listed[1:])

    def arrange(arrays: Arrays, inputs: _Inputs) -> Layout:
        shape = np.shape(arrays.get(op.inputs[0], 0))
        if gives is None:
            spread = partial(layouts.along_axis, shape=shape, axis=attrs.get("axis", 1))
            block = attrs.get("block_size", 0)
            return layouts.elements(
                {name: spread(x, block=block) if name in op.along_axis else x for name, x in arrays.items()}
            )
        axes = nodes.reduced_axes(attrs, inputs) if len(listed) == 1 else [-1]
        if gives == "each" and opset < ONE_AXIS:
            axes = _from_axis(axes[0], len(shape))
        return layouts.lists(arrays, axes, gives == "one", bool(attrs.get("keepdims")))

    unsettled = op.inputs[:1] if nodes.missing_bounds(b.node) else tuple(b.summaries)
    return b.done(arrange, gives, listed if gives else (), unsettled=unsettled, is_aligned=not op.along_axis)


def _inputs_read(op: Op, meaning: Meaning) -> Collection[str]:
    result = dict(meaning.attrs).get(RESULT)
    tables = [table for table in op.tables if result in table.guard.attrs.get(RESULT, [result])]
    if not all(table.steps for table in tables):
        return op.inputs
    return {
        x for table in tables for names in (table.operands, *(s.inputs for s in table.steps)) for x in names
    }


def _from_axis(axis: int, ndim: int) -> list[int]:
    return list(range(ndim))[axis:]


def _of_many(b: _Builder, meaning: Meaning) -> Structure:
    """The inputs are the terms of one list."""
    names = [b.input(f"x{at}", at) for at in range(len(b.node.input))]
    b.steps.append(Step("result", meaning, (b.left_out("x", b.out),), b.out))

    def arrange(arrays: Arrays, _: _Inputs) -> Layout:
        return layouts.lists(
            {"x": np.stack(np.broadcast_arrays(*(arrays[x] for x in names)), -1)}, [-1], True
        )

    return b.done(arrange, "one", ("x",))


def _product(b: _Builder, **more: Any) -> Structure:
    """The layout of a convolution or of a matrix product."""
    attrs, kind = b.attrs, b.node.op_type

    def arrange(arrays: Arrays, _: _Inputs) -> Layout:
        if "Conv" in kind:
            return windows.convolution(arrays, attrs, *_FACTORS, kind == "ConvTranspose")
        turned = {
            name: arrays[name].swapaxes(-1, -2)
            for name, key in (("x", "transA"), ("y", "transB"))
            if attrs.get(key) and arrays[name].ndim > 1
        }
        by_row = {
            name: x[:, None]
            for name, x in arrays.items()
            if name in ("x_zero_point", "x_scale") and x.ndim == 1
        }
        return layouts.matrices({**arrays, **turned, **by_row}, *_FACTORS)

    return b.done(arrange, "matrix", *_FACTORS, is_padded=_is_padded(attrs), **more)


def _gemm(b: _Builder) -> Structure | None:
    alpha, beta, factors = b.attrs["alpha"], b.attrs["beta"], (b.input("x", 0), b.input("y", 1))
    has_addend = b.has(2) and beta != 0
    if alpha == 1 and (beta == 1 or not has_addend):
        b.step(
            "result", "matmul", *factors, b.input("addend", 2) if has_addend else b.left_out("addend", b.out)
        )
        return _product(b)
    if not b.out.is_float:
        return None
    total = b.step("product", "matmul", *factors, b.left_out("addend", b.out))
    total = b.step("scaled", "multiply", total, b.number("alpha", alpha, b.out))
    if has_addend:
        b.step(
            "result",
            "add",
            total,
            b.step("offset", "multiply", b.input("c", 2), b.number("beta", beta, b.out)),
        )
    return _product(b)


def _convolution(b: _Builder) -> Structure:
    b.step("result", "matmul", b.input("x", 0), b.input("y", 1), b.input("addend", 2, b.out))
    is_uneven = _is_padded(b.attrs) or b.node.op_type == "ConvTranspose"
    return _product(b, unsettled=("y",) if is_uneven else ())  # a kernel may multiply padding, or skip it


def _is_padded(attrs: Mapping[str, Any]) -> bool:
    return any(attrs.get("pads", ())) or attrs.get("auto_pad", "").startswith("SAME")


def _integer_sum(b: _Builder, *places: int) -> str:
    """The places are those of the two factors, then of their zero points."""
    factors, int32 = (b.input("x", places[0]), b.input("y", places[1])), b.spec.dtype("int32")
    if not any(map(b.has, places[2:])):
        return b.step("sum", "matmul", *factors, b.left_out("addend", int32), out=int32)
    zeros = (b.input(f"{x}_zero_point", at, b.dtype(x)) for x, at in zip(factors, places[2:], strict=True))
    return b.step("sum", "matmul_integer", *factors, *zeros, out=int32)


def _integer_product(b: _Builder) -> Structure:
    _integer_sum(b, 0, 1, 2, 3)
    return _product(b)


def _quantized_product(b: _Builder) -> Structure:
    total, real = _integer_sum(b, 0, 3, 2, 5), b.spec.dtype("float32")
    if b.has(8):
        total = b.step("biased", "add", total, b.input("bias", 8))
    total = b.step("converted", "cast", total, out=real)
    scale = b.step("scale", "multiply", b.input("x_scale", 1, real), b.input("y_scale", 4, real))
    total = b.step("real", "multiply", total, scale)
    b.step("result", "quantize", total, b.input("result_scale", 6, real), b.input("zero_point", 7), out=b.out)
    return _product(b)


def _pool(b: _Builder, op: str) -> Structure:
    attrs, wide = b.attrs, b.working_dtype()
    x = b.input("x", 0, wide if "p" in attrs else None)
    if "p" in attrs:
        powers = b.step("powers", "pow", b.step("sizes", "abs", x), b.number("p", attrs["p"], wide))
        inverse = b.number("1/p", 1 / (attrs["p"] or np.nan), wide)
        b.narrowed(b.step("root", "pow", b.step("sum", op, powers), inverse))
    else:
        b.step("result", op, x)

    def arrange(arrays: Arrays, _: _Inputs) -> Layout:
        if "kernel_shape" in attrs:
            return windows.pool(arrays, attrs)
        return layouts.lists(arrays, range(2, arrays[x].ndim), True, keepdims=True)

    return b.done(
        arrange,
        "one",
        (x, "sizes", "powers"),
        is_padded=_is_padded(attrs) and bool(attrs.get("count_include_pad")),
    )


def _batch_norm(b: _Builder) -> Structure | None:
    if b.attrs.get("training_mode") or not b.attrs.get("spatial", 1) or any(b.node.output[1:]):
        return None
    wide = b.working_dtype()
    x, scale, bias, mean, var = (
        b.input(name, at, wide) for at, name in enumerate(("x", "scale", "bias", "mean", "var"))
    )
    variance = b.step("variance", "add", var, b.number("epsilon", b.attrs["epsilon"], wide))
    centred, deviation = b.step("centred", "subtract", x, mean), b.step("deviation", "sqrt", variance)
    scaled = b.step("scaled", "multiply", b.step("normalised", "divide", centred, deviation), scale)
    b.narrowed(b.step("shifted", "add", scaled, bias))

    def arrange(arrays: Arrays, _: _Inputs) -> Layout:
        shape = arrays[x].shape
        return layouts.elements(
            {k: v if k == x else layouts.along_axis(v, shape, 1) for k, v in arrays.items()}
        )

    return b.done(arrange)


def _norm(b: _Builder, op: str) -> Structure | None:
    if b.attrs["stash_type"] != TensorProto.FLOAT or b.given[0] is not b.out:
        return None
    normalised = b.step("normalised", op, b.input("x", 0), epsilon=b.attrs["epsilon"])
    scaled = b.step("scaled", "multiply", normalised, b.input("scale", 1))
    if b.has(2):
        b.step("shifted", "add", scaled, b.input("bias", 2))
    axis = b.attrs["axis"]
    return b.done(lambda own, _: layouts.lists(own, _from_axis(axis, own["x"].ndim), False), "each", ("x",))


def _channel_norm(b: _Builder) -> Structure | None:
    """Each list is a group of one image's channels. Before opset 21 a whole group has one weight."""
    if b.attrs.get("stash_type", TensorProto.FLOAT) != TensorProto.FLOAT:
        return None
    epsilon = b.attrs.get("epsilon")
    if epsilon is None:  # the opset has no such node
        return None
    normalised = b.step("normalised", "layer_norm", b.input("x", 0), epsilon=epsilon)
    b.step(
        "shifted", "add", b.step("scaled", "multiply", normalised, b.input("scale", 1)), b.input("bias", 2)
    )

    def arrange(arrays: Arrays, _: _Inputs) -> Layout:
        shape = arrays["x"].shape
        groups = b.attrs.get("num_groups", shape[1]) if shape[1:] else 0
        sizes = {x.size for name, x in arrays.items() if name != "x"}
        if groups < 1 or shape[1] % groups or not sizes <= {groups, shape[1]}:
            raise ValueError(f"its groups or weights do not fit an input of shape {list(shape)}")
        split = shape[0], groups, shape[1] // groups, prod(shape[2:])
        own = {name: x.reshape(split if name == "x" else (groups, -1, 1)) for name, x in arrays.items()}
        return Layout(shape, layouts.lists(own, [2, 3], False).pieces)

    return b.done(arrange, "each", ("x",), may_work_narrow="stash_type" not in b.attrs)


_INTEGER = "matmul matmul_integer"
_POOLS = {"Max": "reduce_max", "Average": "reduce_mean", "Lp": "reduce_sum"}

# For each node, how it is taken apart and the ops that this may need.
_COMPOSITES: Mapping[str, tuple[Callable[[_Builder], Structure | None], str]] = {
    "Gemm": (_gemm, "matmul multiply add"),
    **dict.fromkeys(("Conv", "ConvTranspose"), (_convolution, "matmul")),
    **dict.fromkeys(("MatMulInteger", "ConvInteger"), (_integer_product, _INTEGER)),
    **dict.fromkeys(
        ("QLinearMatMul", "QLinearConv"), (_quantized_product, f"{_INTEGER} add cast multiply quantize")
    ),
    **{
        f"{scope}{kind}Pool": (partial(_pool, op=op), op + " abs pow cast" * (kind == "Lp"))
        for kind, op in _POOLS.items()
        for scope in ("", "Global")
    },
    "BatchNormalization": (_batch_norm, "add subtract sqrt divide multiply cast"),
    "LayerNormalization": (partial(_norm, op="layer_norm"), "layer_norm multiply add"),
    **dict.fromkeys(
        ("InstanceNormalization", "GroupNormalization"), (_channel_norm, "layer_norm multiply add")
    ),
    "RMSNormalization": (partial(_norm, op="rms_norm"), "rms_norm multiply"),
}


def is_composite(op_type: str) -> bool:
    return op_type in _COMPOSITES


def ops_within(op_types: Collection[str]) -> list[str]:
    """Those that the composite nodes of these types are made of."""
    found = (op for name, (_, ops) in _COMPOSITES.items() if name in op_types for op in ops.split())
    return list(dict.fromkeys(found))


def structure_of(
    spec: Spec,
    bindings: nodes.Bindings,
    node: NodeProto,
    opset: int,
    given: Sequence[DType | None],
    out: DType,
    *,
    in_pairs: bool = False,
    output: int = 0,
) -> Structure | None:
    """For one output, or None if we do not model it. The node is valid, and `given` has each input's dtype.

    A node of many inputs is one list of them, or with `in_pairs` the op that it applies to each pair.
    """
    builder = _Builder(spec, node, nodes.attributes(node, opset), given, out)
    if node.op_type in _COMPOSITES:
        return None if output else _COMPOSITES[node.op_type][0](builder)
    assert given[0]
    ops = [spec.ops[name] for name in nodes.our_ops(bindings, [node.op_type]) if name in spec.ops]
    if node.op_type in nodes.VARIADIC:
        count = 2 if in_pairs else len(given)
        fixed = [op for op in ops if len(op.inputs) == count > 1]
        ops = fixed or [op for op in ops if op.is_variadic]
    own = {op.name: bindings[op.name] for op in ops}
    if (meaning := nodes.meaning(own, node.op_type, opset, builder.attrs, given[0], out)) is None:
        return None
    op = spec.op(meaning.op)
    if output >= max(len(op.results), 1) or not _EXTREMES.keys() >= set(op.reduced.values()):
        return None
    if op.results:
        meaning = meaning._replace(attrs=(*meaning.attrs, (RESULT, op.results[output])))
    return _of_many(builder, meaning) if op.is_variadic else _bound(builder, op, meaning, opset)
