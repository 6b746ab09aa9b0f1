# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: softplus
about: log(1 + exp(x)), with nothing rounded on the way.
inputs: [x]
value: max(x, 0) + log1p(exp(-abs(x)))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: 0}
      include: transcendental_result

examples:
  - {inputs: [100], from: float32}
  - {inputs: [-30], from: float32}
