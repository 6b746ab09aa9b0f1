# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: layer_norm
about: Each element less the mean along an axis, over the standard deviation. It has no weight or bias.
inputs: [x]
attributes:
  epsilon: {about: It is added to the variance., dtype: float64, values: [1e-5, 0.125], default: 1e-5}
lists: x
gives: each
terms: magnitudes
value: (x - mean(x)) / sqrt(mean(pow(x - mean(x), 2)) + epsilon)

tables:
  floats:
    dtypes: {x: signed_float}
    works_in: [float32, float64]
    rows:
      nan:      {has: nan, beside: any, x: any, then: invalid}
      inf:      {has: inf, x: any, then: invalid, why: The variance takes inf from inf.}
      no_value: {value: none, then: invalid, why: "The variance and epsilon add up to no more than 0."}
      exact_zero: {value: zero, then: {one_of: [zero, {then: zero, sign: "-"}]}, why: The element is the mean.}
      include: float_result

examples:
  - {inputs: [10000, 10001, 10002, 10003], from: float32}
  - {inputs: ["60000*64"], from: float16}
  - {inputs: [1, inf], from: float32}
