# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: minimum
about: The smaller of two values. A NaN wins, and -0 ranks below +0.
inputs: [x, y]
value: compare(x, y)

tables:
  all:
    dtypes: {x: any}
    rows:
      nan:         {some: nan, then: nan, source: wasm-numerics}
      x_by_inf:    {when: [{x: -inf, y: [finite, inf]}, {y: +inf}], then: x}
      y_by_inf:    {when: [{x: +inf, y: [finite, inf]}, {y: -inf}], then: y}
      mixed_zeros: {when: [{x: +zero, y: -zero}, {x: -zero, y: +zero}], then: -0, source: wasm-numerics}
      x_wins:      {value: [negative, zero], then: x}
      y_wins:      {value: positive, then: y}

examples:
  - {inputs: [nan, 1], from: float32}
  - {inputs: [0, -0], from: float32}
  - {inputs: [-inf, min], from: float32}
  - {inputs: [-1, 1], from: int8}
