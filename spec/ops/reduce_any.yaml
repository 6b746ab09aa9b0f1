# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_any
origin: shipped
about: Whether any element along an axis is true. A number is true unless it is zero.
inputs: [x]
fold: maximum

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      empty: {x: empty, then: false}
      nan:   {x: nan, then: true, why: Only zeros are false.}
      some:  {x: [nonzero, inf], then: true}
      none:  {x: zero, then: false}

examples:
  - {inputs: [false, true], from: bool}
  - {inputs: [0, nan], from: float32}
  - {inputs: [], from: bool}
