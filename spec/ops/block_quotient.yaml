# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: block_quotient
about: >-
  x / scale, rounded once, as a quantiser divides. A profile overrides the row quotient to allow
  multiplying by a rounded reciprocal.
inputs: [x, scale]
value: x / scale

tables:
  all:
    dtypes: {x: [float32, float64]}
    rows:
      nan:           {some: nan, then: nan}
      zero_scale:    {x: any, scale: zero, then: 0, sign: x, why: A block of zeros reads back as zeros.}
      indeterminate: {x: inf, scale: inf, then: nan}
      inf:           {x: inf, then: inf, sign: x * scale}
      zero:          {when: [{scale: inf}, {x: zero}], then: 0, sign: x * scale}
      overflow:      {value: out_of_range, then: inf, sign: value}
      quotient:      {value: nonzero, then: rounded}

examples:
  - {inputs: [1, 3], from: float32}
  - {inputs: [0, 0], from: float32}
