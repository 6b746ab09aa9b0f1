# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: square
about: x times itself, rounded once.
inputs: [x]
value: x * x

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan: {x: nan, then: nan}
      inf: {x: inf, then: inf}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [256], from: float16}
  - {inputs: [16], from: int8}
