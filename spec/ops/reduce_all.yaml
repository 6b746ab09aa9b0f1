# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_all
origin: shipped
about: Whether every element along an axis is true. A number is true unless it is zero.
inputs: [x]
fold: minimum

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      empty: {x: empty, then: true}
      zero:  {x: zero, then: false}
      nan:   {x: nan, then: true, why: Only zeros are false.}
      every: {x: [nonzero, inf], then: true}

examples:
  - {inputs: [false, true], from: bool}
  - {inputs: [1, nan], from: float32}
  - {inputs: [], from: bool}
