# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: saturating_add
origin: shipped
about: The sum of two integers, held to the dtype's range.
inputs: [x, y]
value: x + y

tables:
  integers:
    dtypes: {x: integer}
    rows:
      include: saturated_result

examples:
  - {inputs: [100, 100], from: int8}
  - {inputs: [min, -1], from: int64}
