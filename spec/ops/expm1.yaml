# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: expm1
about: exp(x) - 1, with no rounding between the two.
inputs: [x]
value: expm1(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      zero:    {x: zero, then: x, source: array-api}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: -1, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [1e-10], from: float32}
