# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cast_like
origin: shipped
about: Converts x to the dtype of `like`, as cast does. The values and the shape of `like` do not matter.
inputs: [x, like]
dtype_only: [like]
attributes:
  saturate: {about: As in cast., values: [false, true], default: false}

tables:
  all:
    dtypes: {x: any, like: any, out: like}
    steps:
      result: {op: cast, inputs: [x], dtype: like, attributes: {saturate: saturate}}

examples:
  - {inputs: [465, 0], from: [float32, float8_e4m3fn]}
  - {inputs: [-0.9, 0], from: [float32, int8]}
