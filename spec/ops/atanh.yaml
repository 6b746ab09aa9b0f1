# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: atanh
origin: shipped
about: The inverse of the hyperbolic tangent.
inputs: [x]
value: atanh(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x}
      pole:    {x: one, then: infinite, sign: x}
      outside: {x: [above_one, inf], then: invalid}
      include: transcendental_result

examples:
  - {inputs: [1e-10], from: float32}
  - {inputs: [-1], from: float32}
  - {inputs: [2], from: float32}
