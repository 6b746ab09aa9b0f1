# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: negative
about: x with its sign reversed.
inputs: [x]
value: -x

tables:
  floats:
    dtypes: {x: signed_float}
    rows:
      nan:     {x: nan, then: nan}
      inf:     {x: inf, then: x, sign: -x}
      zero:    {x: zero, then: x, sign: -x}
      nonzero: {x: nonzero, then: x, sign: -x}

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [0], from: float32}
  - {inputs: [min], from: int8}
  - {inputs: [1], from: uint8}
