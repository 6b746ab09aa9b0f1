# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: sign
about: -1, 0 or 1. A zero keeps its sign.
inputs: [x]

tables:
  all:
    dtypes: {x: numeric}
    rows:
      nan:      {x: nan, then: nan, source: array-api}
      zero:     {x: zero, then: x}
      positive: {x: [positive, +inf], then: 1}
      negative: {x: [negative, -inf], then: -1}

examples:
  - {inputs: [nan], from: float32}
  - {inputs: [-0], from: float32}
  - {inputs: [smallest], from: float32}
