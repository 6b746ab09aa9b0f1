# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: tan
origin: shipped
about: The tangent of an angle in radians.
inputs: [x]
value: tan(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: invalid}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [1.5707964], from: float32}
  - {inputs: [inf], from: float32}
