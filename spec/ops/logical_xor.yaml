# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: logical_xor
about: Whether just one is true.
inputs: [x, y]

tables:
  bools:
    dtypes: {x: bool}
    rows:
      same:      {when: [{x: zero, y: zero}, {x: one, y: one}], then: false}
      different: {then: true}

examples:
  - {inputs: [true, false], from: bool}
