# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: celu
origin: shipped
about: x where it is not negative, else alpha * (exp(x / alpha) - 1). Its slope has no jump at zero.
inputs: [x]
attributes:
  alpha: {about: The depth of the negative side., dtype: float32, values: [1, 0.3, -2, 0], default: 1}
value: alpha * expm1(x / alpha)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:          {x: nan, then: nan}
      not_negative: {x: [zero, positive, +inf], then: x}
      no_alpha:     {x: [negative, -inf], alpha: zero, then: invalid, why: It divides by zero.}
      neg_inf:      {x: -inf, alpha: positive, then: -alpha}
      unbounded:    {x: -inf, then: -inf}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-1], from: float32, attributes: {alpha: 0.3}}
