# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log10
origin: shipped
about: The logarithm to base 10.
inputs: [x]
value: log10(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      negative: {x: [negative, -inf], then: invalid}
      zero:     {x: zero, then: infinite, sign: "-"}
      pos_inf:  {x: +inf, then: inf}
      include: transcendental_result

examples:
  - {inputs: [1000], from: float32}
  - {inputs: [smallest], from: float32}
  - {inputs: [-0], from: float32}
