# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: acos
origin: shipped
about: The angle, from 0 to pi, whose cosine is x.
inputs: [x]
value: acos(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      outside: {x: [above_one, inf], then: invalid}
      include: transcendental_result

examples:
  - {inputs: [1], from: float32}
  - {inputs: [-1], from: float32}
  - {inputs: [2], from: float32}
