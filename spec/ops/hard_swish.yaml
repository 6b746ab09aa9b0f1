# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: hard_swish
origin: shipped
about: x times x / 6 + 1 / 2, with that factor held between 0 and 1.
inputs: [x]
value: x * max(0, min(1, x / 6 + 1 / 2))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x}
      neg_inf: {x: -inf, then: 0, sign: "-", why: It is the limit. The formula as written would give NaN.}
      low:     {x: "finite <= -3", then: 0, sign: "-"}
      high:    {x: ">= 3", then: x}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-3], from: float32}
  - {inputs: [1], from: float32}
  - {inputs: [max], from: float32}
