# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: hard_sigmoid
origin: shipped
about: alpha * x + beta, held between 0 and 1. torch and JAX fix alpha at 1/6.
inputs: [x]
attributes:
  alpha: {about: The slope., dtype: float32, values: [0.2, 0.16666667, -2, 0], default: 0.2}
  beta: {about: The value at zero., dtype: float32, values: [0.5, 0.6], default: 0.5}
value: max(0, min(1, alpha * x + beta))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      flat_inf: {x: inf, alpha: zero, then: invalid}
      high_inf: {when: [{x: +inf, alpha: positive}, {x: -inf, alpha: negative}], then: 1}
      low_inf:  {x: inf, then: 0}
      include: transcendental_result

examples:
  - {inputs: [-2.5], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [inf], from: float32}
