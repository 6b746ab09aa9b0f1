# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: gelu
about: x times the standard normal distribution function at x, or times its approximation by tanh.
inputs: [x]
attributes:
  approximate: {about: Which of the two formulas to use., values: [none, tanh], default: none}

tables:
  by_erf:
    dtypes: {x: float}
    attributes: {approximate: none}
    value: x * erfc(-x / sqrt(2)) / 2
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: 0, sign: "-", why: It is the limit. The formula as written would give NaN.}
      include: transcendental_result

  by_tanh:
    dtypes: {x: float}
    attributes: {approximate: tanh}
    # (1 + tanh(u)) / 2 is 1 / (1 + exp(-2u)), which does not cancel.
    value: x / (1 + exp(-2 * sqrt(2 / pi) * (x + 0.044715 * x * x * x)))
    rows:
      include: gelu.by_erf

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-10], from: float32}
  - {inputs: [1], from: float32, attributes: {approximate: tanh}}
