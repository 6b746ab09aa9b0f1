# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: bitwise_and
about: The AND of each pair of bits, in two's complement.
inputs: [x, y]
value: and(x, y)

tables:
  integers:
    dtypes: {x: [bool, integer]}
    rows:
      bits: {then: wrapped}

examples:
  - {inputs: [-2, 7], from: int8}
