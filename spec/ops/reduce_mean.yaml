# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_mean
about: The sum of the elements along an axis, over their number.
inputs: [x]
lists: x
terms: summands
value: sum(x) / length
tried:
  - {x: signed_float, out: x}
  - {x: narrow signed_float, out: float32}

tables:
  floats:
    dtypes: {x: [signed_float, integer], out: signed_float}
    works_in: [float32, float64]
    also: sum(x / length)
    rows:
      empty: {has: nothing, then: {one_of: [invalid, error]}, why: It is 0 / 0.}
      include: [sum_specials, float_result]

examples:
  - {inputs: [max, max], from: float16}
  - {inputs: ["1*5000"], from: bfloat16}
  - {inputs: [], from: float32}
