# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: saturating_subtract
origin: shipped
about: The difference of two integers, held to the dtype's range.
inputs: [x, y]
value: x - y

tables:
  integers:
    dtypes: {x: integer}
    rows:
      include: saturated_result

examples:
  - {inputs: [3, 5], from: uint8}
  - {inputs: [0, min], from: int32}
