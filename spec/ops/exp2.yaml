# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: exp2
origin: shipped
about: 2 to the power x.
inputs: [x]
value: exp2(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: 0}
      include: transcendental_result

examples:
  - {inputs: [-149], from: float32}
  - {inputs: [0.5], from: float32}
  - {inputs: [128], from: float32}
