# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sum
origin: shipped
about: The sum of any number of inputs, element by element. To sum along an axis, use reduce_sum.
inputs: [x]
variadic: true
lists: x
terms: summands
value: sum(x)

tables:
  floats:
    dtypes: {x: signed_float}
    works_in: [float32, float64]
    rows:
      empty: {has: nothing, then: error, why: It needs an input.}
      include: [sum_specials, float_result]

  integers:
    dtypes: {x: integer}
    rows:
      empty: {has: nothing, then: error, why: It needs an input.}
      include: integer_result

examples:
  - {inputs: ["1e8", 1, "-1e8"], from: float32}
  - {inputs: [inf, -inf], from: float32}
  - {inputs: [100, 100, -100], from: int8}
