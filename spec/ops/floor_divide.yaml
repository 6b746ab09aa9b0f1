# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: floor_divide
about: The exact quotient rounded down to a whole number, and then to the dtype.
inputs: [x, y]
value: floor_div(x, y)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:           {some: nan, then: nan}
      indeterminate: {when: [{x: zero, y: zero}, {x: inf, y: inf}], then: invalid, source: array-api}
      x_inf:         {x: inf, then: inf, sign: x * y, source: array-api}
      by_zero:       {y: zero, then: infinite, sign: x * y}
      by_inf:        {y: inf, then: zero, sign: x * y, source: array-api}
      exact_zero:    {value: zero, then: zero, sign: x * y}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      by_zero: {y: zero, then: 0}
      include: integer_result

examples:
  - {inputs: [-7, 2], from: int32}
  - {inputs: [min, -1], from: int32}
  - {inputs: [1, 0], from: int32}
  - {inputs: [1, 0.1], from: float64}
