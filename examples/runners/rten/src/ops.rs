//! Which ONNX node stands for each dtypespec op.

use crate::onnx::{Attribute, Node, data_type};
use crate::protocol::Request;

/// None where rten lacks the op, or ONNX cannot express these attributes.
pub fn node(request: &Request) -> Option<Node> {
    let attr = |name: &str| request.attrs.get(name).map(String::as_str);
    let flag = |name: &str, default: bool| Attribute::Int(attr(name).map_or(default, |v| v == "true") as i64);
    let number = |name: &'static str, default: &str| {
        Some((name, Attribute::Float(attr(name).unwrap_or(default).parse().ok()?)))
    };
    let is_float = request.inputs.first()?.dtype == "float32";

    let op_type = match request.op.as_str() {
        "abs" => "Abs",
        "acos" => "Acos",
        "acosh" => "Acosh",
        "add" => "Add",
        "argmax" => "ArgMax",
        "argmin" => "ArgMin",
        "asin" => "Asin",
        "asinh" => "Asinh",
        "atan" => "Atan",
        "atanh" => "Atanh",
        "cast" => "Cast",
        "cast_like" => "CastLike",
        "ceil" => "Ceil",
        "clip" => "Clip",
        "cos" => "Cos",
        "cosh" => "Cosh",
        "dequantize" => "DequantizeLinear",
        "divide" if is_float => "Div",
        "dynamic_quantize_linear" => "DynamicQuantizeLinear",
        "elu" => "Elu",
        "equal" => "Equal",
        "erf" => "Erf",
        "exp" => "Exp",
        "floor" => "Floor",
        "fmod" => "Mod",
        "gelu" => "Gelu",
        "greater" => "Greater",
        "greater_equal" => "GreaterOrEqual",
        "hard_sigmoid" => "HardSigmoid",
        "hard_swish" => "HardSwish",
        "isinf" => "IsInf",
        "isnan" => "IsNaN",
        "leaky_relu" => "LeakyRelu",
        "less" => "Less",
        "less_equal" => "LessOrEqual",
        "log" => "Log",
        "logical_and" => "And",
        "logical_not" => "Not",
        "logical_or" => "Or",
        "logical_xor" => "Xor",
        "max" => "Max",
        "maximum" => "Max",
        "mean" => "Mean",
        "min" => "Min",
        "minimum" => "Min",
        "multiply" => "Mul",
        "negative" => "Neg",
        "pow" => "Pow",
        "prelu" => "PRelu",
        "quantize" => "QuantizeLinear",
        "reciprocal" => "Reciprocal",
        "reduce_l1" => "ReduceL1",
        "reduce_l2" => "ReduceL2",
        "reduce_max" => "ReduceMax",
        "reduce_min" => "ReduceMin",
        "reduce_sum_square" => "ReduceSumSquare",
        "relu" => "Relu",
        "remainder" => "Mod",
        "round" => "Round",
        "sigmoid" => "Sigmoid",
        "sign" => "Sign",
        "silu" => "Swish",
        "sin" => "Sin",
        "sinh" => "Sinh",
        "softplus" => "Softplus",
        "sqrt" => "Sqrt",
        "subtract" => "Sub",
        "sum" => "Sum",
        "tan" => "Tan",
        "tanh" => "Tanh",
        "trunc_divide" if !is_float => "Div",
        "where" => "Where",
        _ => return None,
    };

    // ONNX has one rounding for each of these ops, and its `saturate` touches float8 alone.
    let truncates = op_type == "Cast" && is_float && request.out != "float32";
    let rounding = if truncates { "toward_zero" } else { "nearest_even" };
    let is_exact = request.out == "bool" || op_type == "Cast" && !is_float && request.out != "float32";
    if !is_exact && attr("rounding").is_some_and(|asked| asked != rounding) {
        return None;
    }

    if op_type.starts_with("Cast") && attr("saturate") == Some("true") {
        return None;
    }

    // A list must run along a row, and its sum keeps its dtype.
    if attr("axis").is_some_and(|axis| axis != "1" || request.out != request.inputs[0].dtype) {
        return None;
    }

    let attributes = match op_type {
        "ArgMax" | "ArgMin" => vec![
            ("axis", Attribute::Int(-1)),
            ("keepdims", Attribute::Int(0)),
            ("select_last_index", flag("select_last_index", false)),
        ],
        "Cast" => vec![("to", Attribute::Int(data_type(&request.out)?))],
        "DequantizeLinear" | "QuantizeLinear" => vec![("axis", Attribute::Int(0))],
        "Elu" | "Swish" => vec![number("alpha", "1")?],
        "Gelu" => vec![("approximate", Attribute::Text(attr("approximate").unwrap_or("none").to_owned()))],
        "HardSigmoid" => vec![number("alpha", "0.2")?, number("beta", "0.5")?],
        "IsInf" => vec![
            ("detect_negative", flag("detect_negative", true)),
            ("detect_positive", flag("detect_positive", true)),
        ],
        "LeakyRelu" => vec![number("alpha", "0.01")?],
        "Mod" => vec![("fmod", Attribute::Int((request.op == "fmod") as i64))],
        _ if op_type.starts_with("Reduce") => vec![("keepdims", Attribute::Int(0))],
        _ => Vec::new(),
    };
    let outputs: &[&str] = match (op_type, attr("result")) {
        ("DynamicQuantizeLinear", Some("scale")) => &["y", "out", "zero_point"],
        ("DynamicQuantizeLinear", Some("zero_point")) => &["y", "scale", "out"],
        ("DynamicQuantizeLinear", _) => &["out", "scale", "zero_point"],
        _ => &["out"],
    };
    Some(Node { op_type, attributes, outputs })
}
