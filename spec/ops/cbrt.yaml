# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cbrt
origin: shipped
about: The cube root, which has the sign of x.
inputs: [x]
value: cbrt(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: x}
      include: transcendental_result

examples:
  - {inputs: [-27], from: float32}
  - {inputs: [2], from: float32}
  - {inputs: [-inf], from: float32}
