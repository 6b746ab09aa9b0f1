# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: abs
about: x without its sign.
inputs: [x]
value: abs(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      inf:     {x: inf, then: x, sign: "+"}
      zero:    {x: zero, then: 0}
      nonzero: {x: nonzero, then: x, sign: "+"}

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [min], from: int8}
