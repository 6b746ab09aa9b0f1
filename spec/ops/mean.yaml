# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: mean
origin: shipped
about: The mean of any number of inputs, element by element. For the mean along an axis, use reduce_mean.
inputs: [x]
variadic: true
lists: x
terms: summands
value: sum(x) / length

tables:
  floats:
    dtypes: {x: signed_float}
    works_in: [float32, float64]
    also: sum(x / length)
    rows:
      empty: {has: nothing, then: error, why: It needs an input.}
      include: [sum_specials, float_result]

examples:
  - {inputs: [1, 2, 4], from: float32}
  - {inputs: [max, max], from: float16}
