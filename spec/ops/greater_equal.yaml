# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: greater_equal
about: Whether x is at least y. The two zeros are equal, and a NaN is unordered, even with itself.
inputs: [x, y]
value: compare(x, y)

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      nan:            {some: nan, then: false, source: wasm-numerics}
      same_inf:       {when: [{x: +inf, y: +inf}, {x: -inf, y: -inf}], then: true}
      less_by_inf:    {when: [{x: -inf, y: [finite, inf]}, {y: +inf}], then: false}
      greater_by_inf: {when: [{x: +inf, y: [finite, inf]}, {y: -inf}], then: true}
      less:           {value: negative, then: false}
      equal:          {value: zero, then: true}
      greater:        {value: positive, then: true}

examples:
  - {inputs: [nan, nan], from: float32}
  - {inputs: [-0, 0], from: float32}
  - {inputs: [9007199254740992, 9007199254740993], from: int64}
