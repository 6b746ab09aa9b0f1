# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log2
about: The logarithm to base 2.
inputs: [x]
value: log2(x)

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
  - {inputs: [8], from: float32}
  - {inputs: [smallest], from: float32}
  - {inputs: [0], from: float8_e4m3fn}
