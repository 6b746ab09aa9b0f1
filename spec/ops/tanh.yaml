# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: tanh
about: The hyperbolic tangent.
inputs: [x]
value: tanh(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x, source: array-api}
      inf:  {x: inf, then: 1, sign: x, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [100], from: float32}
  - {inputs: [1e-10], from: float32}
