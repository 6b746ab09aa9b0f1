# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: asinh
origin: shipped
about: The inverse of the hyperbolic sine.
inputs: [x]
value: asinh(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: x}
      include: transcendental_result

examples:
  - {inputs: [1e-10], from: float32}
  - {inputs: [-1e4], from: float32}
  - {inputs: [max], from: float32}
