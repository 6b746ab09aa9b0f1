//! Writes a one-op ONNX model. The field numbers are those of onnx.proto.

pub enum Attribute {
    Int(i64),
    Float(f32),
    Text(String),
}

pub struct Node {
    pub op_type: &'static str,
    pub attributes: Vec<(&'static str, Attribute)>,
    /// The model's result is the one named "out".
    pub outputs: &'static [&'static str],
}

/// TensorProto.DataType, for the dtypes that rten computes in without losing values.
pub fn data_type(dtype: &str) -> Option<i64> {
    Some(match dtype {
        "float32" => 1,
        "uint8" => 2,
        "int8" => 3,
        "int32" => 6,
        "bool" => 9,
        _ => return None,
    })
}

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    fn int(self, field: u64, value: i64) -> Self {
        self.varint(field << 3).varint(value as u64)
    }

    fn float(mut self, field: u64, value: f32) -> Self {
        self = self.varint(field << 3 | 5);
        self.0.extend(value.to_le_bytes());
        self
    }

    fn bytes(mut self, field: u64, value: impl AsRef<[u8]>) -> Self {
        self = self.varint(field << 3 | 2).varint(value.as_ref().len() as u64);
        self.0.extend(value.as_ref());
        self
    }
}

fn attribute(name: &str, value: &Attribute) -> Vec<u8> {
    let named = Message::default().bytes(1, name);
    match value {
        Attribute::Float(value) => named.float(2, *value).int(20, 1).0,
        Attribute::Int(value) => named.int(3, *value).int(20, 2).0,
        Attribute::Text(value) => named.bytes(4, value).int(20, 3).0,
    }
}

fn value_info(name: &str, data_type: i64) -> Vec<u8> {
    let tensor_type = Message::default().int(1, data_type).0;
    Message::default().bytes(1, name).bytes(2, Message::default().bytes(1, tensor_type).0).0
}

/// The model states no shapes, so it takes inputs of any shape.
pub fn model(node: &Node, input_types: &[i64], opset: i64) -> Vec<u8> {
    let mut proto = Message::default().bytes(3, node.op_type).bytes(4, node.op_type);
    for name in node.outputs {
        proto = proto.bytes(2, name);
    }
    let mut graph = Message::default().bytes(12, Message::default().bytes(1, "out").0);
    for (index, &data_type) in input_types.iter().enumerate() {
        let name = format!("in{index}");
        proto = proto.bytes(1, &name);
        graph = graph.bytes(11, value_info(&name, data_type));
    }
    for (name, value) in &node.attributes {
        proto = proto.bytes(5, attribute(name, value));
    }
    let opset = Message::default().int(2, opset).0;
    Message::default().int(1, 11).bytes(7, graph.bytes(1, proto.0).0).bytes(8, opset).0
}
