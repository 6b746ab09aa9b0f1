# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: bitwise_invert
about: Flips every bit.
inputs: [x]
value: not(x)

tables:
  integers:
    dtypes: {x: [bool, integer]}
    rows:
      bits: {then: wrapped}

examples:
  - {inputs: [5], from: uint4}
  - {inputs: [true], from: bool}
