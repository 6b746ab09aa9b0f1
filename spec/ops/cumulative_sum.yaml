# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cumulative_sum
about: For each element along an axis, the sum of that one and all before it.
inputs: [x]
lists: x
gives: running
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
      include: [sum_specials, float_result]

  integers:
    dtypes: {x: [bool, integer], out: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [256, 0.5, 0.5, 0.5, 0.5], from: bfloat16}
  - {inputs: [1, inf, -inf], from: float32}
