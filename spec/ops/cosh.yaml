# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cosh
origin: shipped
about: The hyperbolic cosine. It is finite for some x at which exp(x) is not.
inputs: [x]
value: cosh(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan: {x: nan, then: nan}
      inf: {x: inf, then: inf}
      include: transcendental_result

examples:
  - {inputs: [0], from: float32}
  - {inputs: [89], from: float32}
  - {inputs: [-inf], from: float32}
