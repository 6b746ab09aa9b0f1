# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: pow
about: x to the power y.
inputs: [x, y]
value: pow(x, y)

tables:
  floats:
    dtypes: {x: float}
    rows:
      snan:
        some: snan
        then: nan
        why: A signalling NaN is an invalid operand, even where a quiet one is ignored.
      zero_exponent:    {x: any, y: zero, then: 1, source: array-api}
      base_one:         {x: +one, y: any, then: 1}
      nan:              {some: nan, then: nan}
      minus_one_to_inf: {x: -one, y: inf, then: 1, source: array-api}
      grows_to_inf:     {when: [{x: [above_one, inf], y: +inf}, {x: below_one, y: -inf}], then: inf}
      shrinks_to_zero:  {x: [finite, inf], y: inf, then: zero, source: array-api}
      odd_pole:         {when: [{x: zero, y: -odd}, {x: inf, y: +odd}], then: infinite, sign: x}
      pole:             {when: [{x: zero, y: negative}, {x: inf, y: positive}], then: infinite}
      odd_zero:         {x: [zero, inf], y: odd, then: zero, sign: x, source: array-api}
      zero:             {x: [zero, inf], then: zero, source: array-api}
      negative_base:    {x: negative, y: fractional, then: invalid, source: array-api}
      include: transcendental_result

  integers:
    dtypes: {x: integer}
    rows:
      zero_to_negative:  {x: zero, y: negative, then: 0, why: It is a division by zero.}
      unit_to_negative:  {x: one, y: negative, then: rounded}
      negative_exponent: {y: negative, then: 0, why: The fraction is truncated.}
      include: integer_result

examples:
  - {inputs: [nan, 0], from: float32}
  - {inputs: [-inf, 0.5], from: float32}
  - {inputs: [-0, -3], from: float32}
  - {inputs: [-8, 0.5], from: float32}
  - {inputs: [3, 5], from: int8}
