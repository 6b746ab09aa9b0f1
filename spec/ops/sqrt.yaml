# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sqrt
about: The square root, rounded once.
inputs: [x]
value: sqrt(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      zero:     {x: zero, then: x, source: array-api}
      negative: {x: [negative, -inf], then: invalid, source: array-api}
      inf:      {x: +inf, then: inf}
      include: float_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [-1], from: float32}
  - {inputs: [2], from: float32}
