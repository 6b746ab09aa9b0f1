# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log1p
about: log(1 + x), with no rounding between the two.
inputs: [x]
value: log1p(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:             {x: nan, then: nan}
      zero:            {x: zero, then: x, source: array-api}
      minus_one:       {x: -one, then: infinite, sign: "-", source: array-api}
      below_minus_one: {x: [-above_one, -inf], then: invalid, source: array-api}
      pos_inf:         {x: +inf, then: inf}
      include: transcendental_result

examples:
  - {inputs: [-1], from: float32}
  - {inputs: [1e-10], from: float32}
  - {inputs: [-2], from: float32}
