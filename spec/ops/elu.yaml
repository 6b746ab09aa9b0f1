# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: elu
origin: shipped
about: x where it is not negative, else alpha * (exp(x) - 1).
inputs: [x]
attributes:
  alpha: {about: The depth of the negative side., dtype: float32, values: [1, 2.3, -2, 0], default: 1}
value: alpha * expm1(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:          {x: nan, then: nan}
      not_negative: {x: [zero, positive, +inf], then: x}
      neg_inf:      {x: -inf, then: -alpha, sign: -alpha}
      exact_zero:   {value: zero, then: 0, sign: x * alpha}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-1e-10], from: float32}
  - {inputs: [-1], from: float32, attributes: {alpha: 2}}
