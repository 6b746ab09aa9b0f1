# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_sum_square
origin: shipped
about: The sum of the squares along an axis.
inputs: [x]
lists: x
terms: magnitudes
value: sum(x * x)
tried: {x: [basic_float, int32, int64], out: x}

tables:
  floats:
    dtypes: {x: signed_float, out: signed_float}
    works_in: [float32, float64]
    rows:
      empty: {has: nothing, then: 0}
      nan:   {has: nan, beside: any, then: invalid}
      inf:   {has: inf, then: infinite}
      include: float_result

  integers:
    dtypes: {x: integer, out: integer}
    rows:
      empty: {has: nothing, then: 0}
      include: integer_result

examples:
  - {inputs: [3, -4], from: float32}
  - {inputs: [200, 200], from: float16}
