# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: bitwise_xor
about: The XOR of each pair of bits, in two's complement.
inputs: [x, y]
value: xor(x, y)

tables:
  integers:
    dtypes: {x: [bool, integer]}
    rows:
      bits: {then: wrapped}

examples:
  - {inputs: [-2, 7], from: int8}
