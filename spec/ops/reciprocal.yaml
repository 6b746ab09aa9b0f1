# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reciprocal
about: 1 / x, rounded once.
inputs: [x]
value: 1 / x

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: infinite, sign: x}
      inf:  {x: inf, then: zero, sign: x}
      include: float_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [smallest], from: float32}
  - {inputs: [max], from: float32}
