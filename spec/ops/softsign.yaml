# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: softsign
origin: shipped
about: x / (1 + |x|).
inputs: [x]
value: x / (1 + abs(x))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: 1, sign: x, why: It is the limit. The formula as written would give NaN.}
      include: transcendental_result

examples:
  - {inputs: [1], from: float32}
  - {inputs: [max], from: float32}
  - {inputs: [-inf], from: float32}
