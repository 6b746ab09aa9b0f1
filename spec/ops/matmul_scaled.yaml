# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: matmul_scaled
about: >-
  The matrix product of block-scaled inputs, as in MX and NVFP4. A number is its element, times its block's scale,
  times its tensor's factor.
inputs: [x, y, x_scale, y_scale, x_factor, y_factor]
optional: {x_scale: 1, y_scale: 1, x_factor: 1, y_factor: 1}
lists: [x, y]
per_block: {x_scale: x, y_scale: y}
gives: matrix
terms:
  nan:            {some: nan}
  zero_times_inf: {when: [{x: zero, y: inf}, {x: inf, y: zero}]}
  pos_inf:        {when: [{x: +inf, y: +any}, {x: -inf, y: -any}, {x: positive, y: +inf}, {x: negative, y: -inf}]}
  neg_inf:        {some: inf}
  number:         {x: finite, y: finite}
value: sum(x * x_scale * (y * y_scale)) * x_factor * y_factor
tried:
  - {x: [float8_e4m3fn, float8_e5m2, float6, float4, int8], y: x, out: float32}
  - {x: [float8_e4m3fn, float32], y: float4, out: float32}

tables:
  mx:
    about: A scale serves 32 elements. Either side may also be plain numbers, with no scale.
    dtypes: {x: &elements [signed_float, int8], y: *elements, x_scale: float8_e8m0fnu, y_scale: x_scale,
             x_factor: float32, y_factor: x_factor, out: basic_float}
    block: 32
    works_in: [float32, float64]
    rows:
      nan: {when: [{has: nan, x_factor: any, y_factor: any}, {x_factor: nan, y_factor: any},
                   {x_factor: any, y_factor: nan}], beside: any, then: invalid}
      inf_factor:
        when: [{x_factor: inf, y_factor: any}, {x_factor: any, y_factor: inf}]
        beside: any
        then: {one_of: [nan, inf, -inf]}
        why: Which it is depends on where a kernel applies the factor.
      zero_factor:
        when: [{x_factor: zero}, {y_factor: zero}]
        has: [pos_inf, neg_inf]
        beside: any
        then: invalid
      empty:          {has: nothing, then: {one_of: [0, -0]}}
      zero_times_inf: {has: zero_times_inf, beside: any, then: invalid}
      opposite_infs:  {has: pos_inf neg_inf, then: invalid}
      pos_inf:        {has: pos_inf, then: inf, sign: x_factor * y_factor}
      neg_inf:        {has: neg_inf, then: inf, sign: -x_factor * y_factor}
      exact_zero:     {value: zero, then: {one_of: [0, -0]}}
      include: float_result

  nvfp4:
    about: A scale serves 16 elements.
    dtypes: {x: float4, y: x, x_scale: float8_e4m3fn, y_scale: x_scale, x_factor: float32, y_factor: x_factor,
             out: basic_float}
    block: 16
    works_in: float32
    rows:
      include: matmul_scaled.mx

examples:
  - {inputs: ["1*32,0*32", "1*64", "4,1", "0.5,1"], from: [float4_e2m1fn, float4_e2m1fn, float8_e8m0fnu], to: float32}
