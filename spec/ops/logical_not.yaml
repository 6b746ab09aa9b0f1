# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: logical_not
about: Whether x is false.
inputs: [x]

tables:
  bools:
    dtypes: {x: bool}
    rows:
      zero: {x: zero, then: true}
      one:  {x: one, then: false}

examples:
  - {inputs: [true], from: bool}
