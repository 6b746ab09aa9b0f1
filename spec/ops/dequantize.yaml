# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: dequantize
about: >-
  (x - zero_point) * scale, in the scale's dtype. The difference is exact, and so is the product until its
  one rounding.
inputs: [x, scale, zero_point]
optional: {zero_point: 0}
along_axis: [scale, zero_point]

tables:
  all:
    dtypes:
      x: [int2, int4, int8, int16, int32, uint2, uint4, uint8, uint16, float8 signed_float, float6, float4]
      scale: basic_float
      out: scale
    # The difference is exact in float64, and settles the special values and the sign of a zero.
    steps:
      wide_x:     {op: cast, inputs: [x], dtype: float64}
      wide_zero:  {op: cast, inputs: [zero_point], dtype: float64}
      difference: {op: subtract, inputs: [wide_x, wide_zero]}
    value: difference * scale
    rows:
      nan: {when: [{difference: nan, scale: any}, {difference: any, scale: nan}], then: nan}
      zero_times_inf: {when: [{difference: zero, scale: inf}, {difference: inf, scale: zero}], then: nan}
      inf:
        when: [{difference: inf, scale: any}, {difference: any, scale: inf}]
        then: inf
        sign: difference * scale
      zero: {when: [{difference: zero}, {scale: zero}], then: 0, sign: difference * scale}
      include: float_result

examples:
  - {inputs: [3, 0.5, 5], from: [uint8, float32, uint8]}
  - {inputs: [-128, 1, 127], from: [int8, float32, int8]}
  - {inputs: [448, 256, 0], from: [float8_e4m3fn, float16, float8_e4m3fn]}
