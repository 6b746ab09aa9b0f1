//! Answers each request from `dtypespec check --runner` by running a one-op ONNX model on rten.

mod onnx;
mod ops;
mod protocol;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use protocol::{Declined, Request, Tensor};
use rten::{Model, Value};

const DEFAULT_OPSET: i64 = 23;
// RunError tells a wrong dtype from a wrong value in its text alone.
const WRONG_DTYPE: [&str; 3] = ["unsupported input type", "expected tensor with type", "type combination"];

fn main() {
    println!("dtypespec-runner 1 name=rten version=0.25.0 forms=array,scalar");
    let mut models = HashMap::new();
    for line in std::io::stdin().lines() {
        let request = Request::parse(&line.expect("unreadable input")).expect("malformed request");
        match answer(&request, &mut models) {
            Ok((dtype, bits)) => {
                let words: String = bits.iter().map(|bits| format!(" {bits:x}")).collect();
                println!("{} ok {dtype}{words}", request.id);
            }
            Err(declined) => println!("{} {declined}", request.id),
        }
    }
}

type Answer = Result<(&'static str, Vec<u64>), Declined>;

fn answer(request: &Request, models: &mut HashMap<Vec<u8>, Model>) -> Answer {
    let unsupported = |what: &str| Declined::Unsupported(format!("rten has no such {what}"));
    let node = ops::node(request).ok_or_else(|| unsupported("op, dtype or attribute"))?;
    let types: Option<Vec<_>> = request.inputs.iter().map(|input| onnx::data_type(&input.dtype)).collect();
    let types = types.ok_or_else(|| unsupported("dtype"))?;
    let opset = request.attrs.get("profile.version").and_then(|text| text.parse().ok());

    let model = match models.entry(onnx::model(&node, &types, opset.unwrap_or(DEFAULT_OPSET))) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(slot) => {
            let loaded = Model::load(slot.key().clone());
            slot.insert(loaded.map_err(|error| Declined::Unsupported(error.to_string()))?)
        }
    };

    let count = request.inputs.iter().filter_map(|input| input.shape.first().copied()).max().unwrap_or(1);
    let is_scalar = |input: &Tensor| input.shape.is_empty();
    let parts: Vec<Vec<Tensor>> = match node.op_type {
        // With no `axes` input a reduction covers the whole tensor, so each row goes alone.
        name if name.starts_with("Reduce") => {
            (0..count).map(|index| vec![request.inputs[0].row(index)]).collect()
        }
        // Clip takes scalar bounds only. A scale and its zero point are both scalars, or both as long as x.
        "QuantizeLinear" | "DequantizeLinear" if !request.inputs.iter().any(is_scalar) => {
            vec![request.inputs.clone()]
        }
        "Clip" | "QuantizeLinear" | "DequantizeLinear"
            if count > 0 && !request.inputs[1..].iter().all(is_scalar) =>
        {
            let alone = |index| request.inputs.iter().map(|input| input.element(index)).collect();
            (0..count).map(alone).collect()
        }
        // These give the shape of their first input, so a scalar there is spread out.
        "CastLike" | "PRelu" if is_scalar(&request.inputs[0]) && !is_scalar(&request.inputs[1]) => {
            let x = &request.inputs[0];
            let spread = Tensor { dtype: x.dtype.clone(), shape: vec![count], bits: x.bits.repeat(count) };
            vec![vec![spread, request.inputs[1].clone()]]
        }
        _ => vec![request.inputs.clone()],
    };
    let results =
        parts.iter().map(|inputs| run(model, inputs, &request.out)).collect::<Result<Vec<_>, _>>()?;
    Ok((results[0].0, results.into_iter().flat_map(|(_, bits)| bits).collect()))
}

fn run(model: &Model, inputs: &[Tensor], out: &str) -> Answer {
    let feeds = model.input_ids().iter().zip(inputs).map(|(&id, input)| (id, to_value(input).into()));
    match model.run(feeds.collect(), model.output_ids(), None) {
        Ok(mut outputs) => Ok(from_value(outputs.remove(0), out)),
        Err(error) => {
            let why = error.to_string();
            let is_dtype = WRONG_DTYPE.iter().any(|words| why.contains(words));
            Err(if is_dtype { Declined::Rejected(why) } else { Declined::Refused(why) })
        }
    }
}

fn to_value(tensor: &Tensor) -> Value {
    let (shape, bits) = (&tensor.shape, tensor.bits.iter());
    match tensor.dtype.as_str() {
        "float32" => Value::from_shape(shape, bits.map(|&b| f32::from_bits(b as u32)).collect()).ok(),
        "int8" => Value::from_shape(shape, bits.map(|&b| b as i8).collect()).ok(),
        "uint8" => Value::from_shape(shape, bits.map(|&b| b as u8).collect()).ok(),
        _ => Value::from_shape(shape, bits.map(|&b| b as i32).collect()).ok(),
    }
    .expect("a shape that fits its values")
}

/// rten holds bool and int64 in i32. Those go back by value: every nonzero i32 is true.
fn from_value(value: Value, out: &str) -> (&'static str, Vec<u64>) {
    match value {
        Value::FloatTensor(t) => ("float32", t.into_data().iter().map(|v| v.to_bits().into()).collect()),
        Value::Int8Tensor(t) => ("int8", t.into_data().iter().map(|&v| (v as u8).into()).collect()),
        Value::UInt8Tensor(t) => ("uint8", t.into_data().iter().map(|&v| v.into()).collect()),
        Value::Int32Tensor(t) => {
            let values = t.into_data().into_iter();
            match out {
                "bool" => ("bool", values.map(|v| (v != 0).into()).collect()),
                "int64" => ("int64", values.map(|v| i64::from(v) as u64).collect()),
                _ => ("int32", values.map(|v| (v as u32).into()).collect()),
            }
        }
        _ => panic!("rten returned a sequence"),
    }
}
