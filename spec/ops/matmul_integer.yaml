# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: matmul_integer
about: The matrix product of quantised integers. Each row of x and each column of y has a zero point.
inputs: [x, y, x_zero_point, y_zero_point]
optional: {x_zero_point: 0, y_zero_point: 0}
lists: [x, y]
per_block: {x_zero_point: x, y_zero_point: y}
gives: matrix
terms:
  number: {x: finite, y: finite}
value: sum((x - x_zero_point) * (y - y_zero_point))
tried: {x: [int8, uint8], y: [int8, uint8]}

tables:
  integers:
    dtypes: {x: narrow integer, y: narrow integer, y_zero_point: y, out: int32}
    rows:
      empty: {has: nothing, then: 0}
      include: integer_result

examples:
  - {inputs: ["238,115,94", "125,76,35", 42, -26], from: [uint8, int8]}
