# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: multiply
about: The product, rounded once.
inputs: [x, y]
value: x * y

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:            {some: nan, then: nan}
      zero_times_inf: {when: [{x: zero, y: inf}, {x: inf, y: zero}], then: nan, source: array-api}
      inf:            {some: inf, then: inf, sign: x * y, source: array-api}
      zero:           {some: zero, then: 0, sign: x * y, source: array-api}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [0, inf], from: float32}
  - {inputs: [-0, 5], from: float32}
  - {inputs: [16, 16], from: int8}
