# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: remainder
about: What floor_divide leaves. It has the divisor's sign, as Python's % does.
inputs: [x, y]
value: mod(x, y)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:           {some: nan, then: nan}
      x_inf:         {x: inf, y: [finite, inf], then: nan, source: array-api}
      by_zero:       {y: zero, then: invalid}
      zero_by_inf:   {x: zero, y: inf, then: 0, sign: y, source: array-api}
      by_like_inf:   {when: [{x: positive, y: +inf}, {x: negative, y: -inf}], then: x, source: array-api}
      by_unlike_inf: {y: inf, then: y, source: array-api}
      exact_zero:    {value: zero, then: zero, sign: y}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      by_zero:          {y: zero, then: 0}
      min_by_minus_one: {x: -min, y: -one, then: 0, why: The remainder exists although the quotient overflows.}
      include: integer_result

examples:
  - {inputs: [-7, 2], from: int32}
  - {inputs: [min, -1], from: int32}
  - {inputs: [-1e-30, 1], from: float32}
  - {inputs: [4, -2], from: float32}
