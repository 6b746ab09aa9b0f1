# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: acosh
origin: shipped
about: The inverse of the hyperbolic cosine, which is never negative.
inputs: [x]
value: acosh(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      outside: {x: [below_one, negative, -inf], then: invalid}
      pos_inf: {x: +inf, then: inf}
      include: transcendental_result

examples:
  - {inputs: [1], from: float32}
  - {inputs: [0.5], from: float32}
  - {inputs: [max], from: float32}
