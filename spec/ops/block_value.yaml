# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: block_value
about: The number that an element of a block format stands for. x * scale * factor, rounded once.
inputs: [x, scale, factor]
value: x * scale * factor

tables:
  all:
    dtypes:
      x: [float8 signed_float, float6, float4, int8]
      scale: [float8_e8m0fnu, float8_e4m3fn]
      factor: float32
      out: basic_float
    rows:
      nan: {some: nan, then: nan, why: A NaN scale makes the whole block NaN.}
      zero_times_inf:
        when:
          - {x: zero, factor: inf}
          - {x: any, scale: zero, factor: inf}
          - {x: inf, scale: zero}
          - {x: inf, factor: zero}
        then: nan
      inf:  {some: inf, then: inf, sign: x * scale * factor}
      zero: {some: zero, then: 0, sign: x * scale * factor}
      include: float_result

examples:
  - {inputs: [6, 0.25, 1], from: [float4_e2m1fn, float8_e8m0fnu, float32], to: float32}
  - {inputs: [0, nan, 1], from: [float4_e2m1fn, float8_e8m0fnu, float32], to: float32}
  - {inputs: [448, max, 1], from: [float8_e4m3fn, float8_e8m0fnu, float32], to: float32}
