# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: signbit
about: Whether the sign bit is set. The sole NaN of a format with no -0 has no sign.
inputs: [x]

tables:
  all:
    dtypes: {x: numeric, out: bool}
    rows:
      neg_nan:  {x: -nan, then: true}
      pos_nan:  {x: +nan, then: false}
      neg_zero: {x: -zero, then: true}
      negative: {x: [negative, -inf], then: true}
      other:    {x: [+finite, +inf], then: false}

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [-nan], from: float32}
