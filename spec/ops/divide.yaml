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
      indeterminate: {when: [{x: zero, y: zero}, {x: inf, y: inf}], then: invalid, source: array-api}
      x_inf:         {x: inf, then: inf, sign: x * y, source: array-api}
      by_zero:       {y: zero, then: infinite, sign: x * y, source: array-api}
      by_inf:        {y: inf, then: zero, sign: x * y, source: array-api}
      zero:          {x: zero, then: 0, sign: x * y, source: array-api}
      include: float_result

examples:
  - {inputs: [1, -0], from: float32}
  - {inputs: [0, 0], from: float32}
  - {inputs: [1, 3], from: bfloat16}
