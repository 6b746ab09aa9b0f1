# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cos
about: The cosine of an angle in radians.
inputs: [x]
value: cos(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan: {x: nan, then: nan}
      inf: {x: inf, then: invalid, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [0], from: float32}
  - {inputs: [1.5707964], from: float32}
