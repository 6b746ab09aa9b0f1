# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: geglu
origin: shipped
about: The gelu of the gate x, times y, rounded once.
inputs: [x, y]
attributes:
  approximate: {about: "Which of the two formulas to use, as in gelu.", values: [none, tanh], default: none}

tables:
  by_erf:
    dtypes: {x: float}
    attributes: {approximate: none}
    value: x * y * erfc(-x / sqrt(2)) / 2
    rows:
      nan:            {some: nan, then: nan}
      neg_inf:        {x: -inf, then: 0, sign: x * y, why: It is the limit.}
      zero_times_inf: {when: [{x: [zero, -inf], y: inf}, {x: +inf, y: zero}], then: nan}
      inf:            {some: inf, then: inf, sign: x * y}
      zero:           {value: zero, then: 0, sign: x * y}
      include: transcendental_result

  by_tanh:
    dtypes: {x: float}
    attributes: {approximate: tanh}
    value: x * y / (1 + exp(-2 * sqrt(2 / pi) * (x + 0.044715 * x * x * x)))
    rows:
      include: geglu.by_erf

examples:
  - {inputs: [1, 3], from: float32}
  - {inputs: [-inf, 2], from: float32}
  - {inputs: [-3, 2], from: float32, attributes: {approximate: tanh}}
