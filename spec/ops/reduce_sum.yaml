# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_sum
about: The sum of the elements along an axis.
inputs: [x]
lists: x
terms: summands
value: sum(x)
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
      empty: {has: nothing, then: 0}
      include: [sum_specials, float_result]

  integers:
    dtypes: {x: [bool, integer], out: integer}
    rows:
      empty: {has: nothing, then: 0}
      include: integer_result

examples:
  - {inputs: ["1*5000"], from: float16}
  - {inputs: ["1e8", 1, "-1e8"], from: float32}
  - {inputs: [max, max, min], from: float32}
  - {inputs: [inf, -inf], from: float32}
  - {inputs: [-0, -0], from: float32}
  - {inputs: [100, 100], from: int8}
