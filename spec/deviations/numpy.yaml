# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: numpy
deviations:
- op: bitwise_and
  row: promotion
  from: ["uint2,uint4", "uint4,uint2"]
  to: [uint8]
  kind: malformed
  flaky: true
  reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.

- op: bitwise_left_shift
  row: promotion
  from: ["uint2,uint4", "uint4,uint2"]
  to: [uint8]
  kind: malformed
  flaky: true
  reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.

- op: bitwise_or
  row: promotion
  from: ["uint2,uint4", "uint4,uint2"]
  to: [uint8]
  kind: malformed
  flaky: true
  reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.

- op: bitwise_right_shift
  row: promotion
  from: ["uint2,uint4", "uint4,uint2"]
  to: [uint8]
  kind: malformed
  flaky: true
  reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.

- op: bitwise_xor
  row: promotion
  from: ["uint2,uint4", "uint4,uint2"]
  to: [uint8]
  kind: malformed
  flaky: true
  reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.

- op: pow
  row: floats.zero
  from: [float64, float32]
  forms: [scalar, number]
  reason: A scalar exponent of 0.5 becomes a square root, which differs at -0 and -inf.

- op: pow
  row: floats.pole
  from: [float32]
  forms: [scalar, number]
  reason: A scalar exponent of 0.5 becomes a square root, which differs at -0 and -inf.
