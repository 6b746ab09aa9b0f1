# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: erf
about: The error function.
inputs: [x]
value: erf(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: 1, sign: x}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [0.5], from: float32}
