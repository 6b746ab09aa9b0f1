# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: numpy
tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, reversed, transposed,
  in_place, empty, long, outer, tiles]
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

- reason: In float16, it gives x for two zeros, where C and the array API standard give y.
  op: nextafter
  row: floats.same
  pins:
    float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], right: [0 0, 1 1], ulps: 0, digest: 197-0d8aed-3d8b5d-e60-3d8b5d}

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

- reason: Along an outer axis, float16 is summed or multiplied in float16, so 5,000 ones give 2048.
  entries:
  - op: reduce_l1
    row: floats.exact
    forms: [transposed, outer]
    pins:
      float16: {fails: 6, wrong: [(0x2e66*64) -> 6.42578125, (-1000*64) -> 63616, (1*4096) -> 2048, (1*5000) -> 2048], right: [(1), '(0x0400:0x8400*259)'], ulps: 1250, digest: 583-397f45-4f53cd-69b-e2b680}
  - op: reduce_l1
    row: floats.inexact
    forms: [transposed, outer]
    pins:
      float16: {fails: 34, wrong: [(2048 1 0.0625) -> 2048, (-2048 -1 -0.0625) -> 2048, (0x38fd -0.904296875 0.470703125 0xbc1b) -> 3.0234375, '(1:-2:3:-1:2:1:-4*5000) -> 8192'], right: [(2048 1), (0*129 2047 0*128 -2048)], ulps: 1250, digest: 583-397f45-4f53cd-69b-95a85e}
  - op: reduce_l1
    row: floats.overflow
    forms: [outer]
    pins:
      float16: {fails: 3, wrong: ['(1:-2:3:-1:2:1:-4*70001) -> 8192', (1*35000 3 -1*35000) -> 2052, (1*70001) -> 2048], right: [(32768*2 -40), '(-65504:65504*259)'], ulps: 5120, digest: 583-397f45-4f53cd-69b-af041a}
  - op: reduce_prod
    row: floats.inexact
    forms: [transposed, outer]
    pins:
      float16: {fails: 40, wrong: [(0.91796875 0x3b13 0x3bbf 1.0927734375) -> 0.8583984375, (1.0009765625*64) -> 1.0625, (3*2 1*4092 0x3555*2) -> 1, (0x1ad4*2 1*69997 300*2) -> 0.998046875], right: [(1 0x1000 0x0200), (0x0400*64)], ulps: 16384, digest: 480-30fb73-4f53cd-69b-df7175}
  - op: reduce_sum
    row: floats.exact
    forms: [transposed, outer]
    pins:
      float16: {fails: 80, wrong: [(32768*2 -64) -> inf, (-32768 -0.0078125 0.01171875 32768) -> 0, (32768 -0.0078125 0.01171875 -0.00390625 0.0078125 -32768) -> 0, (1*35000 3 -1*35000) -> 2052], right: [(1), '(0x0400:0x8400*259)'], ulps: 15872, digest: 700-995a72-4f53cd-69b-8d2ee8}
  - op: reduce_sum
    row: floats.exact_zero
    forms: [transposed, outer]
    pins:
      float16: {fails: 13, wrong: [(0.00390625 32768 -32768 -0.00390625) -> -0.00390625, (65504*9 0 -65504*9) -> inf, (-65504*32 65504*32) -> -inf, (1*2500 -1*2500) -> -452], right: [(0), (0x0400*129 0 0x8400*129)], ulps: 31744, digest: 700-995a72-4f53cd-69b-0365b9}
  - op: reduce_sum
    row: floats.inexact
    forms: [transposed, outer]
    pins:
      float16: {fails: 32, wrong: [(2048 1 0.0625) -> 2048, (-2048 -3 0.0625) -> -2052, (-32768*2 40) -> -inf, (1*4999 -0) -> 2048], right: [(2048 1), (0.00390625 -0.0078125 -32768 -0.00390625)], ulps: 1250, digest: 700-995a72-4f53cd-69b-5583db}
  - op: reduce_sum
    row: floats.overflow
    forms: [outer]
    pins:
      float16: {fails: 1, wrong: [(1*70001) -> 2048], right: [(32768 32736 16), (-65504*259)], ulps: 5120, digest: 700-995a72-4f53cd-69b-994589}

- reason: The squares and their sum are held in float16, so the norm of 256 is infinite.
  entries:
  - op: reduce_l2
    row: floats.exact
    pins:
      float16: {fails: 24, wrong: [(60000) -> inf, (0x0400) -> 0, (0 -24*73 0 -24*71 0*2) -> inf, (-1000*4096) -> inf], right: [(1), (3*64)], ulps: 8160, digest: 637-2b4c8b-f01938-69b-2df47c}
  - op: reduce_l2
    row: floats.inexact
    pins:
      float16: {fails: 494, wrong: [(2048 1) -> inf, (0 -24*62 0 -24*61 0*2) -> inf, (0 -24*123 0 -24*121 0*2) -> inf, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 90.5 or inf'], right: [(-0.5 -2 1), '(-1.5:0.25:1:-0.5:2:0.75:-1.25*258 200)'], ulps: 8191, digest: 637-2b4c8b-929cdb-69b-2d1f32}

- reason: bfloat16 is summed or multiplied in bfloat16, so 5,000 ones give 256.
  entries:
  - op: reduce_mean
    row: floats.exact
    pins:
      bfloat16: {fails: 35, wrong: [(8388608 -2 3 -8388608) -> 0, (0x3dcd*64) -> 0x3dc5, (0x3dcd*259) -> 0.115234375, (1*70001) -> 0x3b70], right: [(1), (0x0001*259)], ulps: 31104, digest: 704-a07e53-c87d93-69b-3a81e1}
  - op: reduce_mean
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 14, wrong: [(1 8388608 -8388608 -1) -> -0.25, (1*1024 -1*1024) -> -0.125, (1*4096 -1*4096) -> -0.03125, (1*2500 -1*2500) -> 0xbd52], right: [(0), (0x0080*129 0 0x8080*129)], ulps: 16000, digest: 704-a07e53-581231-69b-c6b641}
  - op: reduce_mean
    row: floats.inexact
    pins:
      bfloat16: {fails: 78, wrong: [(0x7f00 0x7efe 0x7b00) -> inf, (1*257 -0 1) -> 0.98828125, (1*500 3 -1*500) -> 0.259765625, (0 -24*35000 0 -24*34997 0*2) -> -0.1171875], right: [(-0.5 0 1), '(0x0080:0x8080*259)'], ulps: 976, digest: 704-a07e53-d50604-69b-b2f50c}
  - op: reduce_prod
    row: floats.inexact
    pins:
      bfloat16: {fails: 39, wrong: [(0.30078125 -1.1015625 0.69921875 1.8984375) -> -0.44140625, (0x3dcd*4) -> 0x38d2, (3*64) -> 0x7224, (3*2 1*69997 0.333984375*2) -> 1], right: [(0x0001*2), (0x3b5a*2 1*255 300*2)], ulps: 517, digest: 483-368da3-8a6c1c-69b-f8a8a9}
  - op: reduce_sum
    row: floats.exact
    pins:
      bfloat16: {fails: 275, wrong: [(8388608 -2 3 -8388608) -> 0, (-0 1*258) -> 256, (1*256 3 -1*256) -> 260, (1*35000 3 -1*35000) -> 260], right: [(1), '(0x0080:0x8080*259)'], ulps: 32704, digest: 704-760b0a-41c410-69b-19ad79}
  - op: reduce_sum
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 17, wrong: [(1 8388608 -8388608 -1) -> -1, (1*1024 -1*1024) -> -256, (1*4096 -1*4096) -> -256, (1*2500 -1*2500) -> -256], right: [(0), (0x0080*129 0 0x8080*129)], ulps: 17280, digest: 704-760b0a-7bc1a3-69b-23f053}
  - op: reduce_sum
    row: floats.inexact
    pins:
      bfloat16: {fails: 76, wrong: [(256 1 0.0625) -> 256, (-256 -1 0xb800) -> -256, (1*259) -> 256, (1*70001) -> 256], right: [(256 1), (1 -2 -8388608 -1)], ulps: 1033, digest: 704-760b0a-b6c8fa-69b-335f0d}
