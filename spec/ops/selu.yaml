# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: selu
origin: shipped
about: gamma times elu.
inputs: [x]
attributes:
  alpha: {about: As in elu., dtype: float32, values: [1.6732632, 2], default: 1.6732632}
  gamma: {about: The factor on both sides., dtype: float32, values: [1.050701, -3, 0], default: 1.050701}
value: gamma * (max(x, 0) + alpha * expm1(min(x, 0)))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:        {x: nan, then: nan}
      flat_inf:   {x: +inf, gamma: zero, then: invalid}
      pos_inf:    {x: +inf, then: inf, sign: gamma}
      neg_inf:    {x: -inf, then: {nearest: -gamma * alpha}, sign: -gamma * alpha}
      exact_zero: {value: zero, then: zero, sign: x * gamma}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [max], from: float32}
