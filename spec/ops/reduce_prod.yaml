# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_prod
about: The product of the elements along an axis.
inputs: [x]
lists: x
terms: magnitudes
value: product(x)
tried:
  - {x: numeric, out: x}
  - {x: narrow signed_float, out: float32}
  - {x: [int8, uint8, int16], out: int32}
  - {x: int32, out: int64}

tables:
  floats:
    dtypes: {x: signed_float, out: signed_float}
    works_in: [float32, float64]
    rows:
      empty:          {has: nothing, then: 1}
      nan:            {has: nan, beside: any, then: invalid}
      zero_times_inf: {has: zero inf, then: invalid}
      inf:            {has: inf, then: infinite, sign: x}
      exact_zero:     {value: zero, then: zero, sign: x}
      include: float_result

  integers:
    dtypes: {x: [bool, integer], out: integer}
    rows:
      empty: {has: nothing, then: 1}
      include: integer_result

examples:
  - {inputs: [300, 300, 0.01], from: float16}
  - {inputs: [-0, 2, -3], from: float32}
  - {inputs: [0, inf], from: float32}
