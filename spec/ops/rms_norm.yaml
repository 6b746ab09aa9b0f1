# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: rms_norm
about: Each element over the root of the mean square along an axis. It has no weight.
inputs: [x]
attributes:
  epsilon: {about: It is added to the mean square., dtype: float64, values: [1e-5, 0.125], default: 1e-5}
lists: x
gives: each
terms: magnitudes
value: x / sqrt(mean(x * x) + epsilon)

tables:
  floats:
    dtypes: {x: signed_float}
    works_in: [float32, float64]
    rows:
      nan: {has: nan, beside: any, x: any, then: invalid}
      inf: {has: inf, x: inf, then: invalid, why: It is inf / inf.}
      beside_inf:
        has: inf
        then: {one_of: [{then: zero, sign: x}, invalid]}
        why: It is x / inf. A kernel that scales by the largest magnitude gets NaN.
      no_value: {value: none, then: invalid, why: "The mean square and epsilon add up to no more than 0."}
      exact_zero: {value: zero, then: zero, sign: x}
      include: float_result

examples:
  - {inputs: [300, 2, 1, 1], from: float16}
  - {inputs: [1, inf], from: float32}
