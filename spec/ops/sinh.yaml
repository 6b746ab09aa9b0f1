# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sinh
origin: shipped
about: The hyperbolic sine. It is finite for some x at which exp(x) is not.
inputs: [x]
value: sinh(x)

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
  - {inputs: [89], from: float32}
  - {inputs: [-90], from: float32}
