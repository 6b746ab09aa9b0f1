# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: numpy
deviations:
- reason: The result is int8, where arithmetic gives uint8. A run tries each mix on only some ops.
  entries:
  - op: bitwise_and
    row: promotion
    kind: malformed
    from: ['uint2,uint4', 'uint4,uint2']
    to: [uint8]
    flaky: true
  - op: bitwise_left_shift
    row: promotion
    kind: malformed
    from: ['uint2,uint4', 'uint4,uint2']
    to: [uint8]
    flaky: true
  - op: bitwise_or
    row: promotion
    kind: malformed
    from: ['uint2,uint4', 'uint4,uint2']
    to: [uint8]
    flaky: true
  - op: bitwise_right_shift
    row: promotion
    kind: malformed
    from: ['uint2,uint4', 'uint4,uint2']
    to: [uint8]
    flaky: true
  - op: bitwise_xor
    row: promotion
    kind: malformed
    from: ['uint2,uint4', 'uint4,uint2']
    to: [uint8]
    flaky: true

- reason: A scalar exponent of 0.5 becomes a square root, which differs at -0 and -inf.
  entries:
  - op: pow
    row: floats.pole
    forms: [scalar, number]
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, reversed, transposed,
      in_place, empty, long]
    pins:
      float32: {fails: 1, wrong: [-inf 0.5 -> nan], right: [inf 1.5, -inf 0x3f800001], only: [any, '0.5'], digest: 1883-3f86e3-4f53cd-e60-80eb8d}
  - op: pow
    row: floats.zero
    forms: [scalar, number]
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, reversed, transposed,
      in_place, empty, long]
    pins:
      float32: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, -inf 0xbf7fffff], only: [any, '0.5'], ulps: 0, digest: 1883-3f86e3-4f53cd-e60-814d66}
      float64: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, inf -2], ulps: 0, digest: 1277-502533-4f53cd-e60-136b35}
