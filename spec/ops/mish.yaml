# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: mish
origin: shipped
about: x times the hyperbolic tangent of its softplus.
inputs: [x]
value: x * tanh(log1p(exp(x)))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: 0, sign: "-", why: It is the limit. The formula as written would give NaN.}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-20], from: float32}
  - {inputs: [100], from: float32}
