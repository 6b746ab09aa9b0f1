# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: divide
about: The quotient, rounded once.
inputs: [x, y]
value: x / y

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:           {some: nan, then: nan}
      indeterminate: {when: [{x: zero, y: zero}, {x: inf, y: inf}], then: invalid}
      x_inf:         {x: inf, then: inf, sign: x * y}
      by_zero:       {y: zero, then: infinite, sign: x * y}
      by_inf:        {y: inf, then: zero, sign: x * y}
      zero:          {x: zero, then: 0, sign: x * y}
      include: float_result

examples:
  - {inputs: [1, -0], from: float32}
  - {inputs: [0, 0], from: float32}
  - {inputs: [1, 3], from: bfloat16}
