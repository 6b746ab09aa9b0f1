# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: atan
origin: shipped
about: The angle, from -pi/2 to pi/2, whose tangent is x.
inputs: [x]
value: atan(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: {nearest: pi / 2}, sign: x}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [-inf], from: float32}
