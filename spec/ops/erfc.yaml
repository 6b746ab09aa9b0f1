# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: erfc
origin: shipped
about: 1 - erf(x), with nothing rounded on the way.
inputs: [x]
value: erfc(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: 0}
      neg_inf: {x: -inf, then: 2}
      include: transcendental_result

examples:
  - {inputs: [0], from: float32}
  - {inputs: [9], from: float32}
  - {inputs: [-inf], from: float32}
