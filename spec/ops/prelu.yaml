# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: prelu
origin: shipped
about: x where it is not negative, else x * slope, rounded once.
inputs: [x, slope]
value: max(x, 0) + min(x, 0) * slope

tables:
  floats:
    dtypes: {x: float}
    rows:
      not_negative:   {x: [zero, positive, +inf], slope: any, then: x, why: The slope is not used.}
      nan:            {some: nan, then: nan}
      zero_times_inf: {x: -inf, slope: zero, then: invalid}
      inf:            {some: inf, then: inf, sign: x * slope}
      exact_zero:     {value: zero, then: 0, sign: x * slope}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [-3, 0.25], from: float32}
  - {inputs: [2, nan], from: float32}
  - {inputs: [-inf, 0], from: float32}
