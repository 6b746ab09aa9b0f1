# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: bitwise_right_shift
about: >-
  Shifts x right by y bits, copying the sign. A count that is negative or at least the width leaves only the
  sign.
inputs: [x, y]
value: shift_right(x, y)

tables:
  integers:
    dtypes: {x: integer}
    rows:
      negative_count:      {x: +finite, y: negative, then: 0, source: onnx-bitshift}
      negative_count_sign: {x: negative, y: negative, then: -1, source: onnx-bitshift}
      past_width:          {x: +finite, y: past_width, then: 0, source: onnx-bitshift}
      past_width_sign:     {x: negative, y: past_width, then: -1, source: onnx-bitshift}
      in_range:            {then: wrapped}

examples:
  - {inputs: [-7, 1], from: int32}
  - {inputs: [-7, 32], from: int32}
