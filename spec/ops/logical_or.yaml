# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: logical_or
about: Whether either is true.
inputs: [x, y]

tables:
  bools:
    dtypes: {x: bool}
    rows:
      neither: {x: zero, y: zero, then: false}
      other:   {then: true}

examples:
  - {inputs: [true, false], from: bool}
