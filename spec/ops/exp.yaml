# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: exp
about: e to the power x.
inputs: [x]
value: exp(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: inf}
      neg_inf: {x: -inf, then: 0, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [1], from: float16}
  - {inputs: [89], from: float32}
  - {inputs: [-100], from: float32}
