# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: add
about: The sum, rounded once.
inputs: [x, y]
value: x + y

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:           {some: nan, then: nan}
      opposite_infs: {when: [{x: +inf, y: -inf}, {x: -inf, y: +inf}], then: nan}
      x_inf:         {x: inf, y: [finite, inf], then: x}
      y_inf:         {y: inf, then: y}
      neg_zeros:     {x: -zero, y: -zero, then: -0, why: Any other exact zero sum is +0.}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [inf, -inf], from: float32}
  - {inputs: [-0, -0], from: float32}
  - {inputs: [1, -1], from: float32}
  - {inputs: [448, 32], from: float8_e4m3fn}
  - {inputs: [100, 100], from: int8}
