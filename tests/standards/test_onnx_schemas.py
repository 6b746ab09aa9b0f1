"""The `onnx` profile's dtypes and attributes, against the schemas that onnx ships."""

from itertools import product

import onnx
import pytest

from dtypespec.ir.lower import lower
from dtypespec.resources import shipped
from dtypespec.spec.bindings import read_bindings
from dtypespec.spec.model import RESULT
from oracles.oracle_support import semantics, spec

NODES = read_bindings(shipped("spec"), "onnx")
OPSETS = range(7, 30)
RENAMED = {"rounding": "round_mode"}


def schema_at(op, opset, op_type=None):
    op_type = op_type or NODES[op][0].name
    return onnx.defs.get_schema(op_type, opset) if onnx.defs.has(op_type, opset) else None


def schema_signatures(op, schema):
    ours = {f"tensor({d.aliases['onnx'].lower()})": d for d in spec().dtypes.values() if "onnx" in d.aliases}
    # Max's one formal input repeats, and so does the first Clip's for its bounds.
    places = range(len(spec().op(op).inputs))
    for result in schema.outputs[: len(spec().op(op).results) or 1]:
        formals = [*(schema.inputs[min(place, len(schema.inputs) - 1)] for place in places), result]
        choices = {each.type_str: [ours[name] for name in each.types if name in ours] for each in formals}
        for choice in product(*choices.values()):
            *inputs, out = (dict(zip(choices, choice, strict=True))[formal.type_str] for formal in formals)
            if any(binding.takes(inputs, out) for binding in NODES[op]):
                yield tuple(inputs), out


def is_left_out(op, opset, inputs, out):
    """What a schema takes and the profile does not. Each is in the op's `about`."""
    x = inputs[0]
    match op:
        case "remainder":
            return x.is_float and opset < 28
        case "fmod":
            return not x.is_float and 13 <= opset < 28
        case "rms_norm":
            return x is not out
        case "erf" | "shrink" | "reduce_mean" | "reduce_logsumexp" | "reduce_l2" | "reduce_log_sum":
            return not x.is_float
        case "quantize":
            return inputs[1].name in ("int32", "float8_e8m0fnu")
        case "dequantize":
            return inputs[1] is not out
    return False


@pytest.mark.newest
def test_the_profile_spans_these_opsets():
    assert semantics("onnx").profile.versions == OPSETS
    assert set(semantics("onnx").ops()) == {op for op in NODES if schema_at(op, OPSETS[-1])}


@pytest.mark.parametrize("op", NODES)
@pytest.mark.newest
def test_dtypes_are_the_schemas(op):
    for opset in OPSETS:
        schema = schema_at(op, opset)
        theirs = schema_signatures(op, schema) if schema else ()
        expected = {signature for signature in theirs if not is_left_out(op, opset, *signature)}
        ours = set(semantics(f"onnx@{opset}").signatures(op))
        if op == "matmul":  # it is two nodes, and neither has an addend
            expected |= set(schema_signatures(op, schema_at(op, opset, "MatMul")))
            ours, expected = ({(inputs[:2], out) for inputs, out in each} for each in (ours, expected))
        assert ours == expected, opset


@pytest.mark.parametrize("op", [op for op in NODES if spec().op(op).attributes and not spec().op(op).lists])
@pytest.mark.newest
def test_attributes_and_their_defaults_are_the_schemas(op):
    for opset in (opset for opset in OPSETS if schema_at(op, opset)):
        profile, theirs = semantics(f"onnx@{opset}"), schema_at(op, opset).attributes
        signatures = {out: (inputs, out) for inputs, out in profile.signatures(op)}.values()
        present = set()
        for inputs, out in signatures:
            for name in profile.attribute_choices(op, inputs, out).keys() - {RESULT}:
                present.add(name)
                if name == "saturate" and not (out.is_float and out.bits == 8):
                    continue
                default = onnx.helper.get_attribute_value(theirs[RENAMED.get(name, name)].default_value)
                wanted = default.decode() if isinstance(default, bytes) else pytest.approx(default, rel=1e-7)
                ours = lower(profile, op, inputs, out).settings[name]
                assert (int(ours) if isinstance(ours, bool) else ours) == wanted, (opset, name)
        assert present == {name for name in spec().op(op).attributes if RENAMED.get(name, name) in theirs}
