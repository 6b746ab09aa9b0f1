# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: logaddexp
origin: shipped
about: log(exp(x) + exp(y)), with nothing rounded on the way.
inputs: [x, y]
typical: {y: [-25, -45, -100]}
value: log(exp(x) + exp(y))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:       {some: nan, then: nan}
      pos_inf:   {some: +inf, then: inf}
      zero:      {when: [{x: -inf, y: zero}, {x: zero, y: -inf}], then: 0}
      x_neg_inf: {x: -inf, y: [finite, inf], then: y}
      y_neg_inf: {y: -inf, then: x}
      include: transcendental_result

examples:
  - {inputs: [1000, 1000], from: float32}
  - {inputs: [-inf, -inf], from: float32}
  - {inputs: [inf, -inf], from: float32}
