# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: quantize
about: >-
  x / scale, rounded, plus zero_point. The division is done and rounded in the scale's dtype, so 0.35 / 0.1
  gives 4 in float32 although the exact quotient is nearer to 3.
inputs: [x, scale, zero_point]
attributes:
  saturate:
    about: As in cast, for a float result. An integer result always saturates.
    values: [true, false]
    default: true
along_axis: [scale, zero_point]

tables:
  to_integer:
    dtypes:
      x: [basic_float, int32]
      scale: basic_float
      zero_point: [int2, int4, int8, int16, uint2, uint4, uint8, uint16]
      out: zero_point
    steps:
      dividend: {op: cast, inputs: [x], dtype: scale}
      quotient: {op: divide, inputs: [dividend, scale]}
    value: round(quotient) + zero_point
    rows:
      nan:      {quotient: nan, then: zero_point, why: NaN counts as zero.}
      pos_inf:  {quotient: +inf, then: max}
      neg_inf:  {quotient: -inf, then: min}
      too_high: {value: above_range, then: max, source: onnx-quantizelinear}
      too_low:  {value: below_range, then: min, source: onnx-quantizelinear}
      in_range: {value: in_range, then: rounded, source: onnx-quantizelinear}

  to_float:
    dtypes:
      x: [basic_float, int32]
      scale: basic_float
      zero_point: [float8 signed_float, float6, float4]
      out: zero_point
    steps:
      dividend: {op: cast, inputs: [x], dtype: scale}
      quotient: {op: divide, inputs: [dividend, scale]}
      offset:   {op: cast, inputs: [zero_point], dtype: scale}
      shifted:  {op: add, inputs: [quotient, offset]}
      result:   {op: cast, inputs: [shifted], dtype: out, attributes: {saturate: saturate}}

examples:
  - {inputs: [0.35, 0.1, 0], from: [float32, float32, int8]}
  - {inputs: [0.25, 0.5, 1], from: [float32, float32, uint8]}
  - {inputs: [1000, 2, 0], from: [float32, float32, float8_e4m3fn]}
