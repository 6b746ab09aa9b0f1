# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: block_element
about: An element of a block format. x / (scale * factor), rounded once and clamped.
inputs: [x, scale, factor]
value: x / (scale * factor)

tables:
  to_float:
    dtypes:
      x: [float32, float64]
      scale: [float8_e8m0fnu, float8_e4m3fn]
      factor: float32
      out: [float8 signed_float, float6, float4]
    rows:
      no_scale: &no_scale
        when: [{x: any, scale: [nan, inf], factor: any}, {x: any, scale: any, factor: [nan, inf]}]
        then: 0
        why: The block reads back as NaN whatever its elements are.
      nan:        {x: nan, then: invalid}
      zero_scale: {when: [{x: any, scale: zero}, {x: any, factor: zero}], then: 0, sign: x}
      inf:        {x: inf, then: max, sign: x * scale * factor}
      zero:       {x: zero, then: 0, sign: x * scale * factor}
      clamped:    {value: out_of_range, then: max, sign: value}
      in_range:   {value: nonzero, then: rounded}

  to_integer:
    dtypes: {x: [float32, float64], scale: float8_e8m0fnu, factor: float32, out: int8}
    rows:
      no_scale:   *no_scale
      nan:        {x: nan, then: 0}
      zero_scale: {x: any, factor: zero, then: 0}
      pos_inf:    {when: [{x: +inf, factor: positive}, {x: -inf, factor: negative}], then: max}
      neg_inf:    {x: inf, then: min}
      too_high:   {value: above_range, then: max}
      too_low:    {value: below_range, then: min}
      in_range:   {value: in_range, then: rounded}

examples:
  - {inputs: [7.5, 1, 1], from: [float32, float8_e8m0fnu, float32], to: float4_e2m1fn}
  - {inputs: [5, 2, 1], from: [float32, float8_e8m0fnu, float32], to: float4_e2m1fn}
  - {inputs: [-1.999, 1, 0x1p-6], from: [float32, float8_e8m0fnu, float32], to: int8}
