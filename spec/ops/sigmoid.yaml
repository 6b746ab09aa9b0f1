# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sigmoid
about: The logistic function.
inputs: [x]
value: 1 / (1 + exp(-x))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: 1}
      neg_inf: {x: -inf, then: 0}
      include: transcendental_result

examples:
  - {inputs: [0], from: float32}
  - {inputs: [-100], from: float32}
  - {inputs: [inf], from: float32}
