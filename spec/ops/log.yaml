# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log
about: The natural logarithm.
inputs: [x]
value: log(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      negative: {x: [negative, -inf], then: invalid, source: array-api}
      zero:     {x: zero, then: infinite, sign: "-", source: array-api}
      pos_inf:  {x: +inf, then: inf}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [-1], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [smallest], from: float32}
