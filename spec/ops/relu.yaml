# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: relu
about: The maximum of x and +0.
inputs: [x]

tables:
  all:
    dtypes: {x: any}
    rows:
      nan:      {x: nan, then: nan}
      pos_inf:  {x: +inf, then: x}
      neg_inf:  {x: -inf, then: 0}
      neg_zero: {x: -zero, then: 0, why: -0 ranks below +0.}
      negative: {x: negative, then: 0}
      other:    {x: +finite, then: x}

examples:
  - {inputs: [nan], from: float32}
  - {inputs: [inf], from: float32}
  - {inputs: [-inf], from: float32}
  - {inputs: [-0], from: float32}
  - {inputs: [-5], from: int8}
