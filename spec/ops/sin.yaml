# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sin
about: The sine of an angle in radians.
inputs: [x]
value: sin(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x, source: array-api}
      inf:  {x: inf, then: invalid, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [inf], from: float32}
  - {inputs: [1e22], from: float32}
