# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: rsqrt
about: 1 / sqrt(x), with no rounding between the two.
inputs: [x]
value: 1 / sqrt(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      zero:     {x: zero, then: infinite, sign: x}
      negative: {x: [negative, -inf], then: invalid}
      inf:      {x: +inf, then: zero}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [inf], from: float32}
  - {inputs: [2], from: float16}
