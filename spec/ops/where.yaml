# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: where
about: x where the condition is true, else y. The other operand has no effect, even if it is NaN.
inputs: [condition, x, y]

tables:
  all:
    dtypes: {condition: bool, x: any, y: x, out: x}
    rows:
      nan:    {when: [{condition: one, x: nan, y: any}, {condition: zero, x: any, y: nan}], then: nan}
      first:  {condition: one, x: any, y: any, then: x}
      second: {condition: zero, x: any, y: any, then: y}

examples:
  - {inputs: [true, -0, nan], from: [bool, float32, float32]}
