# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: block_quotient
about: >-
  x / scale, rounded once, as a quantiser divides: a finite x over a scale of zero is zero, so that a block of zeros
  reads back as zeros. A profile may also allow multiplying by a rounded reciprocal.
inputs: [x, scale]

tables:
  all:
    dtypes: {x: [float32, float64]}
    steps:
      is_zero:  {op: equal, inputs: [scale, 0]}
      divisor:  {op: where, inputs: [is_zero, inf, scale]}
      quotient: {op: divide, inputs: [x, divisor]}

examples:
  - {inputs: [1, 3], from: float32}
  - {inputs: [0, 0], from: float32}
