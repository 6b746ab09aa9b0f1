# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: bitwise_left_shift
about: Shifts x left by y bits. A count that is negative or at least the width shifts every bit out.
inputs: [x, y]
value: shift_left(x, y)

tables:
  integers:
    dtypes: {x: integer}
    rows:
      negative_count: {y: negative, then: 0, source: onnx-bitshift}
      past_width:     {y: past_width, then: 0, source: onnx-bitshift}
      include: integer_result

examples:
  - {inputs: [1, 32], from: int32}
  - {inputs: [1, 7], from: int8}
