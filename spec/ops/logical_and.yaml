# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: logical_and
about: Whether both are true.
inputs: [x, y]

tables:
  bools:
    dtypes: {x: bool}
    rows:
      both:  {x: one, y: one, then: true}
      other: {then: false}

examples:
  - {inputs: [true, false], from: bool}
