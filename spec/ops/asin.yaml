# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: asin
origin: shipped
about: The angle, from -pi/2 to pi/2, whose sine is x.
inputs: [x]
value: asin(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x}
      outside: {x: [above_one, inf], then: invalid}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [1.0000001], from: float32}
