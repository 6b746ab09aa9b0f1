# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: subtract
about: The difference, rounded once.
inputs: [x, y]
value: x - y

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:       {some: nan, then: nan}
      same_infs: {when: [{x: +inf, y: +inf}, {x: -inf, y: -inf}], then: nan, source: wasm-numerics}
      x_inf:     {x: inf, y: [finite, inf], then: x}
      y_inf:     {y: inf, then: infinite, sign: -y}
      neg_zero:  {x: -zero, y: +zero, then: -0, why: Any other exact zero difference is +0.}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [inf, inf], from: float32}
  - {inputs: [-0, 0], from: float32}
  - {inputs: [0, 1], from: uint8}
