# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: onnxruntime@28
tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long]
deviations:
- reason: 2^-127, whose bits are all clear, is false.
  op: cast
  row: to_bool.other
  pins:
    float8_e8m0fnu -> bool: {fails: 1, wrong: [0x00 -> false], right: ['1', '4'], only: ['0x00'], ulps: 1, digest: 10-05aa4d-b7f875-931-b7f875}

- reason: -0 is true.
  op: cast
  row: to_bool.zero
  pins:
    float8_e4m3fn -> bool: {fails: 1, wrong: [-0 -> true], right: ['0'], ulps: 1, digest: 31-ba0ee7-5137c5-931-5137c5}
    float8_e5m2 -> bool: {fails: 1, wrong: [-0 -> true], right: ['0'], ulps: 1, digest: 36-f17a11-5137c5-931-5137c5}

- reason: It rounds twice, through float32, where ONNX rounds to the nearest.
  op: cast
  row: to_float.inexact
  pins:
    float64 -> float8_e4m3fn saturate=false: {fails: 4, wrong: [0x3f50000000000001 -> 0, 0xbf50000000000001 -> -0, 1.0625000000000002 -> 1, 0xbff2ffffffffffff -> -1.25], right: ['463.99999999999994', '-1.1875'], ulps: 1, digest: 26-75bc87-acc311-931-2e2bea}
    float64 -> float8_e4m3fn saturate=true: {fails: 10, wrong: [0x3f50000000000001 -> 0, 1.0625000000000002 -> 1, 0xbff2ffffffffffff -> -1.25, 0x3f67ffffffffffff -> 0.00390625], right: ['1.0000000000000002', '0x3f68000000000001'], ulps: 1, digest: 93-f388e6-686e9c-931-3b873a}
    float64 -> float8_e4m3fnuz saturate=false: {fails: 6, wrong: [247.99999999999997 -> nan, 0x3f40000000000001 -> 0, 0xbf40000000000001 -> 0, 0xbff2ffffffffffff -> -1.25], right: ['0x3f3fffffffffffff', '-1.1875'], digest: 26-50fd42-76973c-931-cb0733}
    float64 -> float8_e4m3fnuz saturate=true: {fails: 10, wrong: [0x3f40000000000001 -> 0, 1.0625000000000002 -> 1, 0xbff2ffffffffffff -> -1.25, 0x3f57ffffffffffff -> 0.001953125], right: ['1.0000000000000002', '0x3f58000000000001'], ulps: 1, digest: 93-2b7bd4-0ed17c-931-103a4b}
    float64 -> float8_e5m2 saturate=false: {fails: 6, wrong: [61439.99999999999 -> nan, 0x3ee0000000000001 -> 0, 0xbee0000000000001 -> -0, 0xbff5ffffffffffff -> -1.5], right: ['0x3edfffffffffffff', '-1.375'], digest: 26-fc464d-61a2fc-931-c87dac}
    float64 -> float8_e5m2 saturate=true: {fails: 10, wrong: [0x3ee0000000000001 -> 0, 1.1250000000000002 -> 1, 0xbff5ffffffffffff -> -1.5, 0x3ef7ffffffffffff -> 0x02], right: ['1.0000000000000002', '0x3ef8000000000001'], ulps: 1, digest: 93-a0c2c0-e7d0a6-931-7a7afc}
    float64 -> float8_e5m2fnuz saturate=false: {fails: 6, wrong: [61439.99999999999 -> nan, 0x3ed0000000000001 -> 0, 0xbed0000000000001 -> 0, 0xbff5ffffffffffff -> -1.5], right: ['0x3ecfffffffffffff', '-1.375'], digest: 26-e2387b-aad8ae-931-4a8ee5}
    float64 -> float8_e5m2fnuz saturate=true: {fails: 10, wrong: [0x3ed0000000000001 -> 0, 1.1250000000000002 -> 1, 0xbff5ffffffffffff -> -1.5, 0x3ee7ffffffffffff -> 0x02], right: ['1.0000000000000002', '0x3ee8000000000001'], ulps: 1, digest: 93-9867f2-e3a7a2-931-dd2e3e}

- reason: Without `saturate`, some values past the limit give 448 in float8_e4m3fn, and NaN for infinity in float8_e5m2.
  op: cast
  row: to_float.overflow
  pins:
    bfloat16 -> float8_e5m2 saturate=false: {fails: 4, wrong: [61440 -> nan, 61696 -> nan, -61696 -> nan, -61440 -> nan], right: ['0xff7f', '0x7f7f'], digest: 26-a93473-5b3511-931-936939}
    float16 -> float8_e5m2 saturate=false: {fails: 6, wrong: [-65504 -> nan, 65504 -> nan, 61472 -> nan, -61440 -> nan], digest: 26-6e47ff-5fe936-931-3911ed}
    float32 -> float8_e4m3fn saturate=false: {fails: 4, wrong: [480 -> 448, 0x43f00001 -> 448, 0xc3f00001 -> -448, -480 -> -448], right: ['0x7f7ffffe', '0xc3efffff'], digest: 93-7c6891-5a7969-931-604de1}
    float32 -> float8_e5m2 saturate=false: {fails: 6, wrong: [61440 -> nan, 0x47700001 -> nan, 0xc7700001 -> nan, 0xc77fffff -> nan], right: ['0x7f7ffffe', '-65536'], digest: 93-1b696a-23109b-931-0e73a4}
    float64 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [464.00000000000006 -> 448, 0xc07d000000000001 -> -448], right: ['0xffefffffffffffff', '0x7fefffffffffffff'], digest: 26-75bc87-932f68-931-932f68}
    float64 -> float8_e5m2 saturate=false: {fails: 4, wrong: [61440 -> nan, 61440.00000000001 -> nan, -61440.00000000001 -> nan, -61440 -> nan], right: ['0xffefffffffffffff', '0x7fefffffffffffff'], digest: 26-fc464d-d1ec01-931-77b91d}
    int32 -> float8_e4m3fn saturate=false: {fails: 4, wrong: [480 -> 448, 481 -> 448, -481 -> -448, -480 -> -448], right: ['2147483646', '-479'], digest: 81-0eb919-1cd8c1-931-1cd8c1}
    int32 -> float8_e5m2 saturate=false: {fails: 6, wrong: [65535 -> nan, 61440 -> nan, -61441 -> nan, -65535 -> nan], right: ['2147483646', '-65536'], digest: 77-be6eaa-48fa8f-931-00a8c6}
    int64 -> float8_e5m2 saturate=false: {fails: 4, wrong: [61440 -> nan, 61441 -> nan, -61441 -> nan, -61440 -> nan], right: ['0x8000000000000000', '0x7fffffffffffffff'], digest: 17-8e84da-f5ef93-931-f5ef93}
    uint16 -> float8_e5m2 saturate=false: {fails: 3, wrong: [65535 -> nan, 61440 -> nan, 61441 -> nan], digest: 9-bd9e59-dbcca4-931-47c158}
    uint32 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [480 -> 448, 481 -> 448], right: ['4294967294', '479'], only: [480 481], digest: 51-c9f6c8-b3558d-931-b3558d}
    uint32 -> float8_e5m2 saturate=false: {fails: 3, wrong: [65535 -> nan, 61440 -> nan, 61441 -> nan], right: ['4294967294', '2147483649'], digest: 48-0a2433-dbcca4-931-47c158}
    uint64 -> float8_e5m2 saturate=false: {fails: 2, wrong: [61440 -> nan, 61441 -> nan], right: ['0xffffffffffffffff'], digest: 9-390181-cec491-931-cec491}

- reason: The optimiser drops the cast in the middle, though it changes the value.
  entries:
  - op: cast+cast
    row: to_float.exact
    pins:
      float64 -> int8 via=float16: {fails: 17, wrong: [0.9999999999999999 -> 0, 65471.99999999999 -> -65, 0xc09ffbffffffffff -> 2, 0xc0601fffffffffff -> -128], right: ['1', '-65.43749999999999'], ulps: 255, digest: 260-7d4321-5401c1-931-6ba2d3}
  - op: cast+cast
    row: to_float.inexact
    pins:
      float32 -> int8 via=float16: {fails: 35, wrong: [0x3f7fffff -> 0, 0xc6802fff -> -23, 0x3fffffff -> 1, 0xc300ffff -> -128], right: ['0x3f800001', '0xc282dfff'], ulps: 255, digest: 280-b3cb24-e08e55-931-652226}
      float64 -> int8 via=float16: {fails: 6, wrong: [16391.999999999996 -> 7, 16392 -> 8, 0xc0d0060000000001 -> -24, 0xc0d005ffffffffff -> -23], right: ['7.031817596764532', '0x3e78000000000001'], ulps: 9, digest: 260-7d4321-4cfee2-931-b7a95d}
      float64 -> int8 via=float32: {fails: 15, wrong: [0.9999999999999999 -> 0, 2.9999999999999996 -> 2, 0xc1dfffffffffffff -> 1, 0xc0601fffffffffff -> -128], right: ['9007199254740991', '-64.49999237060545'], ulps: 255, digest: 311-d8c262-ea3f75-931-b44de0}
      int32 -> int8 via=float16: {fails: 31, wrong: [2049 -> 1, -65519 -> 17, 16408 -> 24, -65471 -> 65], ulps: 15, digest: 119-d86390-ebf1cc-931-88978e}
      int32 -> int8 via=float32: {fails: 25, wrong: [2147483646 -> -2, -16777219 -> -3, 536871008 -> 96, 2147483521 -> -127], ulps: 255, digest: 104-b1145c-dc4ddb-931-aaeab4}
  - op: cast+cast
    row: to_float.overflow
    pins:
      float32 -> int8 via=float16: {fails: 10, wrong: [16777215 -> -1, -8388607.5 -> 1, 0x477fffff -> -1, 0xc77fffff -> 1], right: ['0x7f7ffffe', '-65536'], ulps: 16, digest: 280-b3cb24-c236f4-931-f06b21}
      float64 -> int8 via=float16: {fails: 8, wrong: [65519.99999999999 -> -17, 65520.00000000001 -> -16, -65520.00000000001 -> 16, -65535.99999999999 -> 1], right: ['9007199254740991', '-65536'], ulps: 17, digest: 260-7d4321-b6e753-931-0e1c29}
      int32 -> int8 via=float16: {fails: 16, wrong: [2147483646 -> -2, 65535 -> -1, -16777217 -> -1, -65535 -> 1], right: ['-2147483648', '-65536'], ulps: 16, digest: 119-d86390-c7b79e-931-c2dbfd}

- reason: Beside some other values, the float64 nearest to pi / 2 gives -0.
  op: cos
  row: floats.inexact_float64
  forms: [lengths, mixed, long]
  pins:
    float64: {fails: 1, wrong: [1.5707963267948966 -> -0], right: ['1', '-59783.62601169814'], only: ['1.5707963267948966'], ulps: 1000000, digest: 1650-dc1933-4f53cd-931-ed4415}

- reason: A few ordinary float32 inputs are 3 ULPs off, which is past the profile's bound.
  op: log
  row: floats.inexact_wide
  pins:
    float32: {fails: 6, wrong: [0x3f3b815e -> 0xbe9f6be9, 0x3f504d03 -> 0xbe53248c, 0x3f59efec -> 0xbe24d573, 0x3f8d80e3 -> 0x3dcd66e6], right: ['2', '0x7eeb3522'], only: [0x3f3b815e 0x3f504d03 0x3f521e72 0x3f59efec 0x3f8409c3 0x3f8d80e3], ulps: 3, digest: 6550-a15a9a-838fd5-931-838fd5}

- reason: In float64, a NaN does not reach the other results of its row.
  op: log_softmax
  row: floats.nan
  tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
  pins:
    float64: {fails: 68, wrong: [(1 nan) -> 46.051701891615394, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> 43.551701891615394 or 45.051701891615394 or 46.051701891615394', '(1:-0.5:2*21 nan -0.5:2:1*42) -> 43.551701891615394 or 45.051701891615394 or 46.051701891615394', (1 -0.5 nan*4998) -> 44.551701891615394 or 46.051701891615394], right: [(nan), '(nan -0.5:2:1*257 -inf)'], digest: 2953-744ac9-d6c96c-3fb-2f5ffd}

- reason: With no terms, MatMulInteger leaves its result unwritten.
  entries:
  - op: matmul
    row: integers.empty
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul_integer
    row: integers.empty
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true

- reason: An unsigned product with no terms is refused.
  op: matmul
  row: integers.empty
  kind: refusal
  tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
  pins:
    uint32: {fails: 1, wrong: [() ()], digest: 741-72df4c-7a9e7a-3fb-7a9e7a}
    uint64: {fails: 1, wrong: [() ()], digest: 751-ef1cce-7a9e7a-3fb-7a9e7a}

- reason: Without VNNI, each pair of 8-bit products is saturated to 16 bits.
  entries:
  - op: matmul
    row: integers.in_range
    from: ['uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul
    row: integers.overflow
    from: ['uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul_integer
    row: integers.in_range
    from: ['uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul_integer
    row: integers.overflow
    from: ['uint8,int8']
    to: [int32]
    flaky: true

- reason: A power above 2^53 is rounded to float64.
  op: pow
  row: integers.in_range
  pins:
    int64: {fails: 3, wrong: [-1 0x7fffffffffffffff -> 1, 2097151 3 -> 0x7ffff40000600000, -2097151 3 -> 0x80000bffffa00000], right: [0 3, -2097152 3], ulps: 2, digest: 70-38b6d8-6bb703-931-790e16}

- reason: A float8 zero point is ignored.
  entries:
  - op: quantize
    row: cast.to_float.exact
    pins:
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 5, wrong: [0 1.5 1.5 -> 0, -0 1.5 1.5 -> -0, 1.5 inf 1.5 -> 0, -2.00390625 2 1 -> -1], right: [1.5 1.5 0, 1.5 1.5 -0], ulps: 60, digest: 36-e36b68-d32aee-931-4d9e80}
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 10, wrong: [0 1.5 1.5 -> 0, 1.5 -inf 1.5 -> -0, -0 inf 1.5 -> -0, -2.00390625 2 1 -> -1], right: [1.5 1.5 0, 0x9a00 1.5 0], ulps: 60, digest: 159-cccf92-219226-931-995549}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 5, wrong: [0 1.5 1.5 -> 0, -0 1.5 1.5 -> 0, 1.5 inf 1.5 -> 0, -1.998046875 2 1 -> -1], right: [1.5 1.5 0], ulps: 68, digest: 35-6987fc-a9e579-931-55851c}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 14, wrong: [0 1.5 1.5 -> 0, 0 inf 1.5 -> 0, -1.998046875 2 1 -> -1, -1.99609375 2 1 -> -1], right: [1.5 1.5 0, 0x9600 1.5 0], ulps: 72, digest: 157-1e0979-a1e095-931-72b8fc}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 4, wrong: [0 1.5 1.5 -> 0, -0 1.5 1.5 -> -0, 1.5 inf 1.5 -> 0, 1.5 -inf 1.5 -> -0], right: [1.5 1.5 0, 1.5 1.5 -0], ulps: 62, digest: 38-9845fc-15b977-931-c1a728}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 16, wrong: [0 1.5 1.5 -> 0, 0 -inf 1.5 -> -0, 0x0001 1 57344 -> 0, 0 1 0x81 -> 0], right: [1.5 1.5 0, 0x8180 1.5 0], ulps: 123, digest: 165-e9977a-38f629-931-36f94b}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 4, wrong: [0 1.5 1.5 -> 0, -0 1.5 1.5 -> 0, 1.5 inf 1.5 -> 0, 1.5 -inf 1.5 -> 0], right: [1.5 1.5 0], ulps: 66, digest: 35-bb1e04-e154b1-931-d48edc}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 16, wrong: [0 1.5 1.5 -> 0, 0 -inf 1.5 -> 0, 0x0001 1 57344 -> 0, 0 1 0x81 -> 0], right: [1.5 1.5 0, 0x80c0 1.5 0], ulps: 127, digest: 162-c522c5-83c502-931-741ffa}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 10, wrong: [0 1.5 1.5 -> 0, 1.5 -inf 1.5 -> -0, -0 inf 1.5 -> -0, -2.00390625 2 1 -> -1], right: [1.5 1.5 0, 0xbb400000 1.5 0], ulps: 60, digest: 163-a9b72c-3ff36a-931-9973ef}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 47, wrong: [0 1.5 1.5 -> 0, -0 -inf 1.5 -> 0, 3 1.5 -1.875 -> 2, 3 1.5 -3.75 -> 2], right: [1.5 1.5 0, 11 -5632 0], ulps: 128, digest: 461-38256c-931656-931-9457b0}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 10, wrong: [0 1.5 1.5 -> 0, 1.5 -inf 1.5 -> 0, -0 inf 1.5 -> 0, -2.001953125 2 1 -> -1], right: [1.5 1.5 0, 0xbac00000 1.5 0], ulps: 68, digest: 162-da31ae-485f5d-931-56d0d6}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 47, wrong: [0 1.5 1.5 -> 0, -0 -inf 1.5 -> 0, 3 1.5 -1.875 -> 2, 3 1.5 -3.75 -> 2], right: [1.5 1.5 0, 11 -11264 0], ulps: 144, digest: 463-0dc05d-ce0758-931-821d59}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 10, wrong: [0 1.5 1.5 -> 0, 1.5 -inf 1.5 -> -0, -0 inf 1.5 -> -0, 0xc0000080 2 1 -> -1], right: [1.5 1.5 0, 0xb7c00000 1.5 0], ulps: 62, digest: 165-5e2a6d-7761ba-931-3d0696}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 45, wrong: [0 1.5 1.5 -> 0, -0 inf 1.5 -> -0, 3 1.5 -1.75 -> 2, 3 1.5 -4 -> 2], right: [1.5 1.5 0, 11 -720896 0], ulps: 128, digest: 471-ac6e25-725ee6-931-8a9dca}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 10, wrong: [0 1.5 1.5 -> 0, 1.5 -inf 1.5 -> 0, -0 inf 1.5 -> 0, 0xc0000040 2 1 -> -1], right: [1.5 1.5 0, 0xb7400000 1.5 0], ulps: 66, digest: 162-3d3220-154c33-931-484554}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 46, wrong: [0 1.5 1.5 -> 0, -0 -inf 1.5 -> 0, 3 1.5 -1.75 -> 2, 3 1.5 -4 -> 2], right: [1.5 1.5 0, 11 -1441792 0], ulps: 136, digest: 466-7dc3bc-c4f974-931-262ec5}
  - op: quantize
    row: cast.to_float.inexact
    pins:
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 12, wrong: [0xbfff 2 1 -> -1, -930 2 1 -> nan, 0.125 2 1 -> 0.0625, -4.37109375 2 1 -> -2.25], right: [925.5 2 1, 926 2 1], digest: 36-e36b68-d306d5-931-d37304}
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 29, wrong: [7.03125 0.923828125 8 -> 7.5, -1.970703125 2 1 -> -1, -4.12109375 2 1 -> -2, 0xbff9 2 1 -> -1], right: [671.5 1.5 0, 0x1c81 1.5 0], ulps: 91, digest: 159-cccf92-4f621c-931-e83543}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 8, wrong: [0xbfff 2 1 -> -1, 0x2fff 2 1 -> 0.0625, 0x3001 2 1 -> 0.0625, -4.37109375 2 1 -> -2.25], right: [493.75 2 1, 0x8fff 1 0], digest: 35-6987fc-ea7af5-931-153699}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 21, wrong: [7.03125 0.923828125 8 -> 7.5, 0xbff1 2 1 -> -1, 0x35ff 2 1 -> 0.1875, -153.875 2 1 -> -80], right: [359.75 1.5 0, 0x1881 1.5 0], ulps: 107, digest: 157-1e0979-100489-931-3ce3e4}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 6, wrong: [0x33ff 2 1 -> 0.125, 0.25 2 1 -> 0.125, -4.75390625 2 1 -> -2.5, -4.74609375 2 1 -> -2.5], right: [0x007f 1 0, 0x807f 1 0], ulps: 12, digest: 38-9845fc-ea1d49-931-093262}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 34, wrong: [-65504 1 57344 -> -57344, 0x8001 1 0x81 -> -0, -4.75390625 2 1 -> -2.5, 0x0081 1 0x01 -> 0x01], right: [-19424 1.2294921875 1, 0x0241 1.5 0], ulps: 109, digest: 165-e9977a-75a25c-931-577444}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 6, wrong: [0x33ff 2 1 -> 0.125, 0.25 2 1 -> 0.125, -4.75390625 2 1 -> -2.5, -4.74609375 2 1 -> -2.5], right: [0x003f 1 0, 0x803f 1 0], ulps: 12, digest: 35-bb1e04-c3d1b6-931-c6a4f2}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 34, wrong: [-65504 1 57344 -> -57344, 0x8001 1 0x81 -> 0, -4.75390625 2 1 -> -2.5, 0x0041 1 0x01 -> 0x01], right: [-19424 1.2294921875 0.5, 0x0121 1.5 0], ulps: 117, digest: 162-c522c5-18b06f-931-954815}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 36, wrong: [0x40e104a6 0x3f6c78b5 8 -> 7.5, 0xbffc3fff 2 1 -> -1, -4.125 2 1 -> -2, 0xbfff3fff 2 1 -> -1], right: [0x4427ffff 1.5 0, 0x3b900001 1.5 0], digest: 163-a9b72c-67e6be-931-f20f85}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 101, wrong: [1 1.5 1.5 -> 0.6875, 3 1.5 416 -> 2, -4.125 2 1 -> -2, -0.96875 1 -0.9375 -> -1], right: [1.5 1.5 0.001953125, 11 0xc0b5ad6b 0], ulps: 182, digest: 461-38256c-7fea0b-931-35dd6b}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 35, wrong: [0x40e104a6 0x3f6c78b5 8 -> 7.5, 0xbffe1fff 2 1 -> -1, -4.125 2 1 -> -2, 0xbfff9fff 2 1 -> -1], right: [0x43b3ffff 1.5 0, 0x3b100001 1.5 0], digest: 162-da31ae-1080c2-931-937b8e}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 97, wrong: [1 1.5 1.5 -> 0.6875, 0xb43fffff 1 -1 -> 0, 0x3ebfffff 2 1 -> 0.1875, -0.96875 1 -0.9375 -> -1], right: [1.5 1.5 0.0009765625, 11 0xc0b5ad6b 0], ulps: 191, digest: 463-0dc05d-42fa7e-931-93e97c}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 35, wrong: [0x40e104a6 0x3f6c78b5 8 -> 8, 0xbffffc7f 2 1 -> -1, -4.25 2 1 -> -2, 0xbffffe7f 2 1 -> -1], right: [0x47a7ffff 1.5 0, 0x38100001 1.5 0], digest: 165-5e2a6d-86267c-931-667c90}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 97, wrong: [1 1.5 1.5 -> 0.625, 0xb43fffff 1 -1 -> -0, 0x3f3fffff 2 1 -> 0.375, -0.9375 1 -0.875 -> -1], right: [1.5 1.5 0x01, 11 0xc0bbbbbb 0], ulps: 183, digest: 471-ac6e25-7c53f7-931-d38a63}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 35, wrong: [0x40e104a6 0x3f6c78b5 8 -> 8, 0xbffffe3f 2 1 -> -1, -4.25 2 1 -> -2, 0xbfffff3f 2 1 -> -1], right: [0x47a7ffff 1.5 0, 0x37900001 1.5 0], digest: 162-3d3220-31c1a1-931-79dfbe}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 97, wrong: [1 1.5 1.5 -> 0.625, 0xb43fffff 1 -1 -> 0, 0x3f3fffff 2 1 -> 0.375, -0.9375 1 -0.875 -> -1], right: [1.5 1.5 0x01, 11 0xc0bbbbbb 0], ulps: 191, digest: 466-7dc3bc-a07d7a-931-dc55e8}
  - op: quantize
    row: cast.to_float.inf
    pins:
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 2, wrong: [1.5 1.5 inf -> 1, 1.5 1.5 -inf -> 1], right: [inf 1.5 0, 1.5 -0 1.5], ulps: 184, digest: 38-9845fc-c14d72-931-c14d72}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 2, wrong: [1.5 1.5 inf -> 1, 1.5 1.5 -inf -> 1], right: [inf 1.5 0, 0xf2a4d27b 0x8b529b4a 0.0029296875], ulps: 184, digest: 165-5e2a6d-43b830-931-43b830}
  - op: quantize
    row: cast.to_float.inf_saturated
    pins:
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 8, wrong: [1.5 1.5 inf -> 1, 8188 1 57344 -> 8192, 8200 1 57344 -> 8192, -8188 1 -57344 -> -8192], right: [inf 1.5 0, -32768 0.5 0], ulps: 183, digest: 165-e9977a-4bba81-931-94b0a7}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 6, wrong: [8188 1 57344 -> 8192, 8192 1 57344 -> 8192, -8200 1 -57344 -> -8192, -8188 1 -57344 -> -8192], right: [inf 1.5 0, -32768 0.5 0], ulps: 11, digest: 162-c522c5-615541-931-f79d2b}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 2, wrong: [1.5 1.5 inf -> 1, 1.5 1.5 -inf -> 1], right: [inf 1.5 0, 11 0x81300000 0], only: ['1.5', '1.5'], ulps: 183, digest: 471-ac6e25-43b830-931-43b830}
  - op: quantize
    row: cast.to_float.nan
    pins:
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, 1.5 nan 1.5], digest: 36-e36b68-35882f-931-35882f}
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 159-cccf92-35882f-931-35882f}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, 1.5 nan 1.5], digest: 35-6987fc-c25203-931-c25203}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 157-1e0979-c25203-931-c25203}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, 1.5 nan 1.5], digest: 38-9845fc-70dc2b-931-70dc2b}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 165-e9977a-70dc2b-931-70dc2b}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, 1.5 nan 1.5], digest: 35-bb1e04-c25203-931-c25203}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 162-c522c5-c25203-931-c25203}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 163-a9b72c-f31000-931-f31000}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 2, wrong: [1.5 1.5 nan -> 1, 1.5 1.5 -nan -> 1], right: [nan 1.5 0, nan nan 1.5], only: ['1.5', '1.5'], digest: 461-38256c-a2bb5b-931-a2bb5b}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 162-da31ae-c8d5e4-931-c8d5e4}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], only: ['1.5', '1.5'], digest: 463-0dc05d-c8d5e4-931-c8d5e4}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 165-5e2a6d-2fca75-931-2fca75}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 4, wrong: [1.5 1.5 nan -> 1, 1.5 1.5 -nan -> 1, 1.5 1.5 0x7f -> 1, 0x4067c358 0x781f9c58 -snan -> 0], right: [nan 1.5 0, nan nan 1.5], digest: 471-ac6e25-4d003b-931-c8a31e}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], digest: 162-3d3220-c8d5e4-931-c8d5e4}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 1, wrong: [1.5 1.5 nan -> 1], right: [nan 1.5 0, nan nan 1.5], only: ['1.5', '1.5'], digest: 466-7dc3bc-c8d5e4-931-c8d5e4}
  - op: quantize
    row: cast.to_float.overflow
    pins:
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 1, wrong: [926.5 2 1 -> 448], right: [-930.5 2 1], digest: 36-e36b68-5419fa-931-5419fa}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 2, wrong: [494 2 1 -> 240, 494.25 2 1 -> 240], right: [-498.25 2 1, -498 2 1], digest: 35-6987fc-2b0bba-931-2b0bba}
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 6, wrong: [4094 1 57344 -> 4096, 4096 1 57344 -> 4096, -4100 1 -57344 -> -4096, -4094 1 -57344 -> -4096], ulps: 16, digest: 38-9845fc-5530d1-931-b376bd}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 6, wrong: [4094 1 57344 -> 4096, 4096 1 57344 -> 4096, -4100 1 -57344 -> -4096, -4094 1 -57344 -> -4096], digest: 35-bb1e04-1770bd-931-9f7cdf}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 8, wrong: [0x44678001 2 1 -> 448, 0x44340001 1.5 0 -> 448, -720 1.5 0 -> -448, 0xc4707fff 2 1 -> -448], right: [0xff7fffff 1 -448, 0xc433ffff 1.5 0], digest: 163-a9b72c-ef170d-931-0d20a9}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 2, wrong: [494 2 1 -> 240, 0x43f70001 2 1 -> 240], right: [0xff7fffff 1 -240, 0xc4007fff 2 1], only: [494 0x43f70001], digest: 162-da31ae-a64c8b-931-a64c8b}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 13, wrong: [92160 1.5 0 -> nan, 0x47bfffff 1.5 0 -> nan, 0xc7b40001 1.5 0 -> nan, 0xc7bfffff 1.5 0 -> nan], right: [0xff7fffff 1 -57344, 0xc800007f 2 1], digest: 165-5e2a6d-c80135-931-1526c8}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=false: {fails: 2, wrong: [122878 2 1 -> 57344, 0x47efff01 2 1 -> 57344], right: [0xff7fffff 1 -57344, 0xc800007f 2 1], only: [122878 0x47efff01], digest: 162-3d3220-4f815b-931-4f815b}
  - op: quantize
    row: cast.to_float.overflow_saturated
    pins:
      float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 6, wrong: [4094 1 57344 -> 4096, 4096 1 57344 -> 4096, -4100 1 -57344 -> -4096, -4094 1 -57344 -> -4096], right: [30720 0.5 0, -32752 0.5 0], ulps: 15, digest: 165-e9977a-5530d1-931-b376bd}
      float16,float16,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 6, wrong: [4094 1 57344 -> 4096, 4096 1 57344 -> 4096, -4100 1 -57344 -> -4096, -4094 1 -57344 -> -4096], right: [30720 0.5 0, -32752 0.5 0], ulps: 15, digest: 162-c522c5-1770bd-931-9f7cdf}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 6, wrong: [232 1 240 -> 224, 240 1 240 -> 240, -232 1 -240 -> -224, -240 1 -240 -> -240], right: [0xff7fffff 1.5 1.5, 11 0xbcbbbbbb 0], only: [232 240 -232 -240, '1'], ulps: 8, digest: 461-38256c-404647-931-7c42b6}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 10, wrong: [120 1 128 -> 120, 128 1 128 -> 128, -124 1 -128 -> -128, -128 1 -120 -> -128], right: [0xff7fffff 1.5 1.5, 11 0xbd2fffff 0], only: [any, '1'], ulps: 8, digest: 463-0dc05d-b6a3c9-931-8539d8}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 10, wrong: [28672 1 32768 -> 28672, 32768 1 32768 -> 32768, -30720 1 -32768 -> -32768, -32768 1 -28672 -> -32768], right: [0xff7fffff 1.5 1.5, 11 0xb92fffff 0], only: [any, '1'], ulps: 4, digest: 471-ac6e25-bcdf62-931-8520ca}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 10, wrong: [28672 1 32768 -> 28672, 32768 1 32768 -> 32768, -30720 1 -32768 -> -32768, -32768 1 -28672 -> -32768], right: [0xff7fffff 1.5 1.5, 11 0xb92fffff 0], only: [any, '1'], ulps: 4, digest: 466-7dc3bc-ccfd93-931-a312f8}
  - op: quantize
    row: cast.to_float.zero
    pins:
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 2, wrong: [-0 1.5 0 -> -0, -2 2 1 -> -1], right: [0 1.5 0], ulps: 56, digest: 36-e36b68-cd31b8-931-cd31b8}
      float16,float16,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 2, wrong: [-0 1.5 0 -> -0, -2 2 1 -> -1], right: [0 1.5 0], ulps: 56, digest: 159-cccf92-cd31b8-931-cd31b8}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=false: {fails: 1, wrong: [-2 2 1 -> -1], right: [0 1.5 0, -0 1.5 0], ulps: 64, digest: 35-6987fc-a3b728-931-a3b728}
      float16,float16,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 1, wrong: [-2 2 1 -> -1], right: [0 1.5 0, -0 1.5 0], ulps: 64, digest: 157-1e0979-a3b728-931-a3b728}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 1.5 0 -> -0], right: [0 1.5 0], ulps: 0, digest: 163-a9b72c-8991ab-931-8991ab}
      float32,float32,float8_e4m3fn -> float8_e4m3fn saturate=true: {fails: 6, wrong: [-0 1.5 0 -> -0, 1.5 -1 1.5 -> -1.5, -2 2 1 -> -1, 0x80000001 2 0 -> -0], right: [0 1.5 0, 0 1 0], ulps: 64, digest: 461-38256c-8ac78d-931-e6461b}
      float32,float32,float8_e4m3fnuz -> float8_e4m3fnuz saturate=true: {fails: 4, wrong: [1.5 -1 1.5 -> -1.5, 1.5 1.5 -1 -> 1, -2 2 1 -> -1, 3 1.5 -2 -> 2], right: [0 1.5 0, 0x80000001 2 0], ulps: 72, digest: 463-0dc05d-870d50-931-0a4366}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 1.5 0 -> -0], right: [0 1.5 0], ulps: 0, digest: 165-5e2a6d-8991ab-931-8991ab}
      float32,float32,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 6, wrong: [-0 1.5 0 -> -0, 1.5 -1 1.5 -> -1.5, -2 2 1 -> -1, 0x80000001 2 0 -> -0], right: [0 1.5 0, 0 1 0], ulps: 64, digest: 471-ac6e25-292045-931-f65fb4}
      float32,float32,float8_e5m2fnuz -> float8_e5m2fnuz saturate=true: {fails: 4, wrong: [1.5 -1 1.5 -> -1.5, 1.5 1.5 -1 -> 1, -2 2 1 -> -1, 3 1.5 -2 -> 2], right: [0 1.5 0, 0x80000001 2 0], ulps: 68, digest: 466-7dc3bc-4491fb-931-c7749f}

- reason: A float8 zero point is ignored, so -0 is not turned into +0.
  op: quantize
  row: cast.to_float.zero
  pins:
    float16,float16,float8_e5m2 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 1.5 0 -> -0], right: [0 1.5 0], ulps: 0, digest: 38-9845fc-1fb92d-931-1fb92d}
    float16,float16,float8_e5m2 -> float8_e5m2 saturate=true: {fails: 1, wrong: [-0 1.5 0 -> -0], right: [0 1.5 0], ulps: 0, digest: 165-e9977a-1fb92d-931-1fb92d}

- reason: Integers are summed or multiplied as floats, so low bits are lost, and an overflow on the way is not undone.
  entries:
  - op: reduce_l1
    row: integers.in_range
    tried: [body]
    pins:
      int64: {fails: 34, wrong: [(0xbaa9c84001275674 0x25aa4eb1191ba07f) -> 0x6b00867117f44800, (0xdfd41ef2bccceef0 0x1601c1f1a6af0077 487165546579094486 257485276429470619) -> 0x40832af95502c800, (1*9 9007199254740993 1*9) -> 9007199254741010, (1*129 -9007199254740993 1*129) -> 9007199254741250], right: [(1), (1*129 9007199254740992 1*129)], ulps: 523, digest: 374-4b8c08-116a23-0cd-70268b}
  - op: reduce_prod
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 1, wrong: [(2147483647*129 0 -2147483647*129) -> -2147483648], right: [(1), (1073741823 0*258)], ulps: 1000000, digest: 297-624def-1a1d5d-3fb-1a1d5d}
      int64: {fails: 11, wrong: [(1 9007199254740993) -> 9007199254740992, (1*2 -9007199254740993 1) -> -9007199254740992, (1*32 9007199254740993 1*31) -> 9007199254740992, (1*129 -9007199254740993 1*129) -> -9007199254740992], right: [(1), (0x3fffffffffffffff 0*258)], ulps: 1000000, digest: 312-82b651-26063f-3fb-cf1372}
  - op: reduce_sum
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int64: {fails: 313, wrong: [(0x94d13d3d21c33de9 0x43bf8b96317d23f1) -> 0xd890c8d353406000, (0x3c05f124d9ff5bbf 0xfa75610a5d794a50 0xf66f372526db0dc8 0x9ca8959287d0f614) -> 0xc9931ee6e624ac00, (1*9 9007199254740993 1*9) -> 9007199254741010, (0*2048 0x3fffffffffffffff 0*2046 0xc000000000000000) -> 0], right: [(1), (1*129 16777216 1*129)], ulps: 1399, digest: 321-fe4a1e-ee74a1-3fb-ca1568}
  - op: reduce_sum_square
    row: integers.in_range
    tried: [body]
    pins:
      int64: {fails: 4, wrong: [(3000 2147486648) -> 0x40000bb80112a800, (3000*2 2147486648 3000) -> 0x40000bb802255000, (3000*9 2147486648 3000*9) -> 0x40000bb80a314400, (3000*129 2147486648 3000*129) -> 0x40000bb88af03c00], right: [(1), '(-2:0:1:0:2:1:-1*258 200)'], ulps: 832, digest: 477-21e471-7dc52c-0cd-7f8c5a}

- reason: At opset 28 nothing is taken away before the exponentials, so they overflow or vanish. Earlier opsets
    are right.
  entries:
  - op: reduce_logsumexp
    row: floats.exact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float16: {fails: 6, wrong: [(60000) -> inf, (-1000) -> -inf, (10000) -> inf, (-65504) -> -inf], right: [(1), (0x0400)], ulps: 6192, digest: 640-946f40-893210-3fb-e2b42b}
      float32: {fails: 5, wrong: [(60000) -> inf, (-1000) -> -inf, (1234) -> inf, (0x60ad78ec) -> inf], right: [(1), (0x00800000)], ulps: 1000000, digest: 647-7c0dc2-352527-3fb-9fb560}
      float64: {fails: 5, wrong: [(60000) -> inf, (-1000) -> -inf, (1234) -> inf, (1e+20) -> inf], right: [(1), (0x0010000000000000)], ulps: 1000000, digest: 647-705e45-99f5ec-3fb-023a9c}
  - op: reduce_logsumexp
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float16: {fails: 129, wrong: [(2048 1) -> inf, (3000*9 3064 3000*9) -> inf, (4128 4096*1000) -> inf, (778.5 777*4999) -> inf], right: [(-0.5 1*2), (-65504*129 1 -65504*129)], ulps: 6627, digest: 640-946f40-710c39-3fb-ba6b99}
      float32: {fails: 128, wrong: [(16777216 1) -> inf, '(998.5:1000.25:1001:999.5:1002:1000.75:998.75*19) -> inf', (0x449a8d20 1234*512) -> inf, (0x4442a120 777*4999) -> inf], right: [(-0.5 1*2), (0xff7fffff*258 0x7f7fffff)], ulps: 1000000, digest: 647-7c0dc2-602f34-3fb-646706}
      float64: {fails: 128, wrong: [(9007199254740992 1) -> inf, '(998.5:1000.25:1001:999.5:1002:1000.75:998.75*19) -> inf', (1234.0000735521317 1234*512) -> inf, (777.000092625618 777*4999) -> inf], right: [(-0.5 1*2), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 647-705e45-2cdc1a-3fb-18828a}

- reason: An empty bool tensor is refused.
  entries:
  - op: reduce_max
    row: all.empty
    kind: refusal
    pins:
      bool: {fails: 1, wrong: [()], digest: 33-65881b-d5ce07-931-d5ce07}
  - op: reduce_min
    row: all.empty
    kind: refusal
    pins:
      bool: {fails: 1, wrong: [()], digest: 33-65881b-d5ce07-931-d5ce07}

- reason: float64 is computed in float32.
  entries:
  - op: shrink
    row: floats.exact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64 bias=0.0 lambd=0.0: {fails: 11, wrong: [0xffefffffffffffff -> -inf, 5e-324 -> 0, 0x0010000000000000 -> 0, 0xbff0000000000001 -> -1], right: ['1'], ulps: 1000000, digest: 17-2596e6-5e90bd-931-2353ba}
      float64 bias=0.0 lambd=0.3: {fails: 8, wrong: [0xffefffffffffffff -> -inf, -0.300000011920929 -> 0, 0.300000011920929 -> 0, 0xbff0000000000001 -> -1], right: ['1'], ulps: 1000000, digest: 20-6a9c77-b154a6-931-678873}
      float64 bias=0.0 lambd=0.5: {fails: 87, wrong: [0x7feffffffffffffe -> inf, 0xbfe420924b60ea08 -> 0xbfe4209240000000, 13.916842713670691 -> 13.916842460632324, 0xc05df5847458edd9 -> 0xc05df58480000000], right: ['1', '0xc3f0000000000000'], ulps: 1000000, digest: 147-3c76ff-b78862-931-92979c}
      float64 bias=0.5 lambd=0.0: {fails: 7, wrong: [0xbfdfffffffffffff -> 0, 0x3fdfffffffffffff -> 0, 1.5000000000000002 -> 1, 0xbff8000000000001 -> -1], right: ['1.5'], ulps: 1000000, digest: 19-129468-670f25-931-e16f90}
      float64 bias=0.5 lambd=0.3: {fails: 7, wrong: [-0.300000011920929 -> 0, 0.300000011920929 -> 0, 1.5000000000000002 -> 1, 0xbff8000000000001 -> -1], right: ['1.5'], ulps: 1000000, digest: 23-c4b2b3-cbbec9-931-c9c3c3}
      float64 bias=0.5 lambd=0.5: {fails: 5, wrong: [0xbfe0000000000001 -> 0, 0.5000000000000001 -> 0, 1.5000000000000002 -> 1, 0xbff8000000000001 -> -1], right: ['1.5'], ulps: 1000000, digest: 17-184c74-b6e6e8-931-81ef37}
  - op: shrink
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64 bias=0.5 lambd=0.0: {fails: 4, wrong: [0xffefffffffffffff -> -inf, 0x7fefffffffffffff -> inf, -5e-324 -> 0, 5e-324 -> 0], ulps: 1000000, digest: 19-129468-8fdc62-931-b59cc4}
      float64 bias=0.5 lambd=0.3: {fails: 2, wrong: [0xffefffffffffffff -> -inf, 0x7fefffffffffffff -> inf], ulps: 1, digest: 23-c4b2b3-b78068-931-b94bbe}
      float64 bias=0.5 lambd=0.5: {fails: 2, wrong: [0xffefffffffffffff -> -inf, 0x7fefffffffffffff -> inf], ulps: 1, digest: 17-184c74-b78068-931-b94bbe}

- reason: A few ordinary float64 inputs are up to 7 ULPs off, which is past the profile's bound.
  op: tanh
  row: floats.inexact_float64
  pins:
    float64: {fails: 4, wrong: [7.307564228112504 -> 0.999999100999031, -7.008132439549181 -> -0.999998363774538, 17.750819842665873 -> 1, 0xc031e281b221ae49 -> -1], right: ['1', '-59783.62601169814'], only: [7.307564228112504 17.750819842665873 -7.008132439549181 0xc031e281b221ae49], ulps: 7, digest: 1648-e5cda6-aa825e-931-6cdb7e}

- reason: The lowest integer divided by -1 kills the process with SIGFPE.
  entries:
  - op: trunc_divide
    row: integers.overflow
    kind: crash
    forms: [alone, tail]
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-4f53cd-931-a9d6cc}
  - op: trunc_divide
    row: integers.overflow
    kind: crash
    pins:
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-931-87119b}

- reason: A -0 that is taken from the first branch becomes +0.
  op: where
  row: all.first
  pins:
    bool,float16,float16 -> float16: {fails: 6, wrong: [true -0 1.5 -> 0, true -0 0 -> 0, true -0 inf -> 0, true -0 nan -> 0], right: [true 1.5 1.5, true 0x2163 0xb8a1], only: [any, '-0'], ulps: 0, digest: 92-0778ff-1c344e-931-4a785b}
    bool,float32,float32 -> float32: {fails: 22, wrong: [true -0 1.5 -> 0, true -0 -1.5 -> 0, true -0 0 -> 0, true -0 -snan -> 0], right: [true 1.5 1.5, true 0x80000001 0x80000001], only: [any, '-0'], ulps: 0, digest: 1054-da1803-b300e2-931-889f8a}
    bool,float64,float64 -> float64: {fails: 6, wrong: [true -0 1.5 -> 0, true -0 0 -> 0, true -0 inf -> 0, true -0 nan -> 0], right: [true 1.5 1.5, true 0x795b929e9a9a80fd 0x1710cf5327ac435a], only: [any, '-0'], ulps: 0, digest: 92-53cb78-3c5a8f-931-6110ba}
