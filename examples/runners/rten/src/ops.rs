//! Which ONNX node stands for each dtypespec op.

use crate::onnx::{Attribute, Node, data_type};
use crate::protocol::Request;

/// None where rten lacks the op, or ONNX cannot express these attributes.
pub fn node(request: &Request) -> Option<Node> {
    let attr = |name: &str| request.attrs.get(name).map(String::as_str);
    let flag = |name: &str, default: bool| Attribute::Int(attr(name).map_or(default, |v| v == "true") as i64);
    let is_float = request.inputs.first()?.dtype == "float32";

    let op_type = match request.op.as_str() {
        "abs" => "Abs",
        "add" => "Add",
        "argmax" => "ArgMax",
        "argmin" => "ArgMin",
        "cast" => "Cast",
        "ceil" => "Ceil",
        "clip" => "Clip",
        "cos" => "Cos",
        "dequantize" => "DequantizeLinear",
        "divide" if is_float => "Div",
        "equal" => "Equal",
        "erf" => "Erf",
        "exp" => "Exp",
        "floor" => "Floor",
        "fmod" => "Mod",
        "gelu" => "Gelu",
        "greater" => "Greater",
        "greater_equal" => "GreaterOrEqual",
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
        "maximum" => "Max",
        "minimum" => "Min",
        "multiply" => "Mul",
        "negative" => "Neg",
        "pow" => "Pow",
        "quantize" => "QuantizeLinear",
        "reciprocal" => "Reciprocal",
        "reduce_max" => "ReduceMax",
        "reduce_min" => "ReduceMin",
        "relu" => "Relu",
        "remainder" => "Mod",
        "round" => "Round",
        "sigmoid" => "Sigmoid",
        "sign" => "Sign",
        "sin" => "Sin",
        "softplus" => "Softplus",
        "sqrt" => "Sqrt",
        "subtract" => "Sub",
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

    if op_type == "Cast" && attr("saturate") == Some("true") {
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
        "Gelu" => vec![("approximate", Attribute::Text(attr("approximate").unwrap_or("none").to_owned()))],
        "IsInf" => vec![
            ("detect_negative", flag("detect_negative", true)),
            ("detect_positive", flag("detect_positive", true)),
        ],
        "LeakyRelu" => vec![("alpha", Attribute::Float(attr("alpha").unwrap_or("0.01").parse().ok()?))],
        "Mod" => vec![("fmod", Attribute::Int((request.op == "fmod") as i64))],
        "ReduceMax" | "ReduceMin" => vec![("keepdims", Attribute::Int(0))],
        _ => Vec::new(),
    };
    Some(Node { op_type, attributes })
}
