# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: executorch
tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long]
deviations:
- reason: -0 stays -0.
  op: abs
  row: floats.zero
  pins:
    bfloat16: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 134-1b0edd-c1cd71-931-c1cd71}
    float16: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 135-686b54-c1cd71-931-c1cd71}
    float32: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 459-bc3510-fb56e9-931-fb56e9}
    float64: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 143-4b3cae-348a84-931-348a84}

- reason: Integers go through float32, and lose their low bits.
  entries:
  - op: ceil
    row: integers.unchanged
    pins:
      int32: {fails: 7, wrong: [2147483646 -> -2147483648, 2147483645 -> -2147483648, 2147483647 -> -2147483648, -16777217 -> -16777216], right: ['0', '-65537'], ulps: 1000000, digest: 47-e152e5-2b99f8-931-4ee292}
      int64: {fails: 17, wrong: [0x7ffffffffffffffe -> 0x8000000000000000, 117974323 -> 117974320, 4294967297 -> 4294967296, -9007199254740993 -> -9007199254740992], right: ['0', '-65537'], ulps: 1000000, digest: 60-1bffc8-eaac33-931-6f8dc8}
  - op: floor
    row: integers.unchanged
    pins:
      int32: {fails: 7, wrong: [2147483646 -> -2147483648, 2147483645 -> -2147483648, 2147483647 -> -2147483648, -16777217 -> -16777216], right: ['0', '-65537'], ulps: 1000000, digest: 47-e152e5-2b99f8-931-4ee292}
      int64: {fails: 17, wrong: [0x7ffffffffffffffe -> 0x8000000000000000, 117974323 -> 117974320, 4294967297 -> 4294967296, -9007199254740993 -> -9007199254740992], right: ['0', '-65537'], ulps: 1000000, digest: 60-1bffc8-eaac33-931-6f8dc8}
  - op: trunc
    row: integers.unchanged
    pins:
      int32: {fails: 7, wrong: [2147483646 -> -2147483648, 2147483645 -> -2147483648, 2147483647 -> -2147483648, -16777217 -> -16777216], right: ['0', '-65537'], ulps: 1000000, digest: 47-e152e5-2b99f8-931-4ee292}
      int64: {fails: 17, wrong: [0x7ffffffffffffffe -> 0x8000000000000000, 117974323 -> 117974320, 4294967297 -> 4294967296, -9007199254740993 -> -9007199254740992], right: ['0', '-65537'], ulps: 1000000, digest: 60-1bffc8-eaac33-931-6f8dc8}

- reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and can overflow.
  entries:
  - op: divide
    row: floats.exact
    forms: [scalar]
    pins:
      float32: {fails: 20, wrong: [0x00000002 0x00000002 -> inf, 0xff7fffff 0x7f7fffff -> 0xbf7fffff, 0x80000001 0x00000002 -> -inf, 0x80000001 0x80000001 -> inf], right: [3 1.5, 0x00000001 -1], ulps: 1000000, digest: 888-4496d1-4f53cd-931-b42e9b}
  - op: divide
    row: floats.inexact
    forms: [scalar]
    pins:
      float64: {fails: 6, wrong: [0xffefffffffffffff 1.5 -> 0xffe5555555555554, 0x7fefffffffffffff 1.5 -> 0x7fe5555555555554, 1.5112747184386162 0xbff7ed4d57b1e2ff -> 0xbff02b62812a1149, 0x7fd8000000000001 1.5 -> 0x7fd0000000000000], right: [1 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [0x0010000000000000 1.5112747184386162 0x7fd8000000000001 0x7fefffffffffffff 0xbffeb1167b367a9c 0xffefffffffffffff, 1.5 0xbff7ed4d57b1e2ff -5.888980956235427], ulps: 1, digest: 166-b209a8-4f53cd-931-b0ad41}
  - op: divide
    row: floats.inexact
    forms: [scalar, long]
    pins:
      float32: {fails: 30, wrong: [0x7f7ffffe 1.5 -> 0x7f2aaaaa, 1.5 0xbf800001 -> 0xbfbffffe, 1.5 0x80300001 -> 0xff7ffffa, 0x80000002 0x80000003 -> inf], right: [1 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 888-4496d1-4f53cd-931-a2f226}
  - op: divide
    row: floats.zero
    forms: [scalar]
    pins:
      float32: {fails: 8, wrong: [0 0x00000002 -> nan, -0 0x00000002 -> nan, 0 0x80000001 -> nan, -0 0x00000001 -> nan], right: [0 1.5, -0 0xbff588b4], digest: 888-4496d1-4f53cd-931-c14501}

- reason: A zero quotient loses its sign.
  entries:
  - op: floor_divide
    row: floats.by_inf
    pins:
      bfloat16: {fails: 3, wrong: [-0 inf -> 0, -0 -inf -> -0, -1 -inf -> -0], right: [1.5 inf, -1 inf], ulps: 0, digest: 200-3913a9-894dbc-931-894dbc}
      float16: {fails: 3, wrong: [-0 inf -> 0, -0 -inf -> -0, -1 -inf -> -0], right: [1.5 inf, -1 inf], ulps: 0, digest: 290-747589-f7438c-931-f7438c}
      float32: {fails: 11, wrong: [-1 -inf -> -0, -1.5 -inf -> -0, 0xff7fffff -inf -> -0, 0xbff588b4 -inf -> -0], right: [1.5 inf, 0x00000001 -inf], ulps: 0, digest: 917-4e7c65-0b9ad6-931-60d829}
      float64: {fails: 3, wrong: [-0 inf -> 0, -0 -inf -> -0, -1 -inf -> -0], right: [1.5 inf, -1 inf], ulps: 0, digest: 204-44a98e-e3fb8a-931-e3fb8a}
  - op: floor_divide
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 10, wrong: [-0 1.5 -> 0, -7.65625 -11.9375 -> -0, 0xb994 -0.080078125 -> -0, -0.431640625 -1.71875 -> -0], right: [0 1.5, 17.375 48.5], ulps: 0, digest: 200-3913a9-3c092e-931-657fda}
      float16: {fails: 13, wrong: [-0 1.5 -> 0, 0x8001 0x8002 -> -0, -0 0x8002 -> -0, -7.5 -29.140625 -> -0], right: [0 1.5, 0.5966796875 75.9375], ulps: 0, digest: 290-747589-f8574b-931-a092f0}
      float32: {fails: 66, wrong: [-0 1.5 -> 0, 0x80000002 0xff7fffff -> -0, -0 0x80000001 -> -0, 0xc1500ad2 0xc18de2be -> -0], right: [0 1.5, 0x3f8b2e2c 0x44d48df3], ulps: 0, digest: 917-4e7c65-b4e131-931-a45437}
      float64: {fails: 10, wrong: [-0 1.5 -> 0, -7.628572377408713 0xc027e30195da370d -> -0, 0xbf306ef306bf14b4 0xbfb481e87a9f28e6 -> -0, 0xbfdba9f7036b008b 0xbffb9caf3a3471be -> -0], right: [0 1.5, 17.26276277362201 48.92871902916045], ulps: 0, digest: 204-44a98e-d5cd6c-931-a6e789}

- reason: A zero divisor gives an infinity with the dividend's sign, even for NaN and 0.
  entries:
  - op: floor_divide
    row: floats.by_zero
    pins:
      bfloat16: {fails: 1, wrong: [1.5 -0 -> inf], right: [1.5 0], ulps: 65280, digest: 200-3913a9-f9c683-931-f9c683}
      float16: {fails: 3, wrong: [1.5 -0 -> inf, 0x0002 -0 -> inf, 0x8002 -0 -> -inf], right: [1.5 0, 0x8001 0], ulps: 63488, digest: 290-747589-a97f13-931-3e62fd}
      float32: {fails: 20, wrong: [1.5 -0 -> inf, -3 -0 -> -inf, 0x7f7fffff -0 -> inf, 0x00000001 -0 -> inf], right: [1.5 0, 0x80000004 0], ulps: 1000000, digest: 917-4e7c65-690b9b-931-ea00f3}
      float64: {fails: 1, wrong: [1.5 -0 -> inf], right: [1.5 0], ulps: 1000000, digest: 204-44a98e-0ae5c4-931-0ae5c4}
  - op: floor_divide
    row: floats.indeterminate
    pins:
      bfloat16: {fails: 4, wrong: [0 0 -> inf, 0 -0 -> inf, -0 0 -> -inf, -0 -0 -> -inf], right: [inf inf, -inf -inf], digest: 200-3913a9-bc62af-931-bc62af}
      float16: {fails: 4, wrong: [0 0 -> inf, 0 -0 -> inf, -0 0 -> -inf, -0 -0 -> -inf], right: [inf inf, -inf -inf], digest: 290-747589-efa2f6-931-efa2f6}
      float32: {fails: 4, wrong: [0 0 -> inf, 0 -0 -> inf, -0 0 -> -inf, -0 -0 -> -inf], right: [inf inf, -inf -inf], digest: 917-4e7c65-4cbb18-931-4cbb18}
      float64: {fails: 4, wrong: [0 0 -> inf, 0 -0 -> inf, -0 0 -> -inf, -0 -0 -> -inf], right: [inf inf, -inf -inf], digest: 204-44a98e-2a3280-931-2a3280}
  - op: floor_divide
    row: floats.nan
    pins:
      bfloat16: {fails: 2, wrong: [nan 0 -> inf, nan -0 -> inf], right: [nan 1.5, nan nan], only: [nan], digest: 200-3913a9-5a233f-931-5a233f}
      float16: {fails: 2, wrong: [nan 0 -> inf, nan -0 -> inf], right: [nan 1.5, nan nan], only: [nan], digest: 290-747589-4f2d0c-931-4f2d0c}
      float32: {fails: 8, wrong: [nan 0 -> inf, -nan 0 -> -inf, snan 0 -> inf, -snan -0 -> -inf], right: [nan 1.5, 0xbff588b4 nan], only: [any, 0 -0], digest: 917-4e7c65-e2bb85-931-2d2b10}
      float64: {fails: 2, wrong: [nan 0 -> inf, nan -0 -> inf], right: [nan 1.5, nan nan], only: [nan], digest: 204-44a98e-12e1a6-931-12e1a6}
  - op: floor_divide
    row: floats.x_inf
    pins:
      bfloat16: {fails: 4, wrong: [inf 0 -> inf, inf -0 -> inf, -inf 0 -> -inf, -inf -0 -> -inf], right: [inf 1.5, -inf 1.5], digest: 200-3913a9-31039a-931-31039a}
      float16: {fails: 4, wrong: [inf 0 -> inf, inf -0 -> inf, -inf 0 -> -inf, -inf -0 -> -inf], right: [inf 1.5, -inf 1.5], digest: 290-747589-69f6fa-931-69f6fa}
      float32: {fails: 4, wrong: [inf 0 -> inf, inf -0 -> inf, -inf 0 -> -inf, -inf -0 -> -inf], right: [inf 1.5, -inf 0xbff588b4], only: [any, 0 -0], digest: 917-4e7c65-b043fb-931-b043fb}
      float64: {fails: 4, wrong: [inf 0 -> inf, inf -0 -> inf, -inf 0 -> -inf, -inf -0 -> -inf], right: [inf 1.5, -inf 1.5], digest: 204-44a98e-6c9c06-931-6c9c06}

- reason: MIN / -1 kills the process with SIGFPE.
  entries:
  - op: floor_divide
    row: integers.overflow
    kind: crash
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-a9d6cc-931-a9d6cc}
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-931-87119b}
  - op: trunc_divide
    row: integers.overflow
    kind: crash
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-a9d6cc-931-a9d6cc}
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-931-87119b}

- reason: int64 goes through float64, and loses its low bits.
  entries:
  - op: fmod
    row: integers.in_range
    pins:
      int64: {fails: 14, wrong: [0x7fffffffffffffff 3 -> 2, 0xd95bafc8f2a4d27b 0x216363698b529b4a -> 0xfabf13327df76e00, 0x745d1745d1745d14 0x1745d1745d1745d1 -> 0x1745d1745d174400, 0xba2e8ba2e8ba2e8e 0x1745d1745d1745d1 -> 0xe8ba2e8ba2e8bc00], right: [0 3, 10 -3], ulps: 1000000, digest: 88-9b836f-644e2e-931-c2b1c0}
  - op: trunc_divide
    row: integers.in_range
    pins:
      int64: {fails: 6, wrong: [0x8000000000000000 3 -> 0xd555555555555600, 0x7fffffffffffffff 3 -> 0x2aaaaaaaaaaaaa00, 0x7ffffffffffffffe 1 -> 0x8000000000000000, 0x8000000000000001 1 -> 0x8000000000000000], right: [0 3, 0x8000000000000000 1], only: [0x7ffffffffffffffe 0x7fffffffffffffff 0x8000000000000000 0x8000000000000001, 1 3 -1], ulps: 1000000, digest: 92-972a4e-32fca5-931-8956db}

- reason: Integers go through floating point, so a large result is rounded, and does not wrap.
  entries:
  - op: pow
    row: integers.in_range
    pins:
      int64: {fails: 3, wrong: [-1 0x7fffffffffffffff -> 1, 2097151 3 -> 0x7ffff40000600000, -2097151 3 -> 0x80000bffffa00000], right: [0 3, -2097152 3], ulps: 2, digest: 70-38b6d8-6bb703-931-790e16}
  - op: pow
    row: integers.overflow
    pins:
      int16: {fails: 5, wrong: [32767 3 -> 0, 3 32767 -> 0, 32767 32767 -> 0, -9893 8547 -> 0], right: [-32768 3, -33 3], ulps: 32767, digest: 46-02cdbe-760595-931-be33d3}
      int32: {fails: 104, wrong: [2147483646 3 -> -2147483648, -35 33 -> -2147483648, 16777216 3 -> -2147483648, -1290 4 -> -2147483648], ulps: 1000000, digest: 305-7fa842-f3d190-931-120578}
      int64: {fails: 29, wrong: [0x8000000000000000 3 -> 0x8000000000000000, -33 36528072334 -> 0x8000000000000000, 3 9007199254740991 -> 0x8000000000000000, -2097153 3 -> 0x8000000000000000], right: [2097152 3], ulps: 1000000, digest: 70-38b6d8-0b6b65-931-d2e213}
      int8: {fails: 4, wrong: [3 127 -> 0, 127 127 -> 0, -39 33 -> 0, -3 64 -> 0], right: [-128 3, 6 6], ulps: 127, digest: 86-da4ebb-214b67-931-214b67}
      uint8: {fails: 4, wrong: [3 255 -> 0, 255 255 -> 0, 61 94 -> 0, 217 33 -> 0], right: [255 3, 242 139], ulps: 255, digest: 26-cdba18-92b44a-931-2ad5c9}
  - op: square
    row: integers.in_range
    pins:
      int64: {fails: 6, wrong: [117974323 -> 13917940887308328, 2147483647 -> 0x3fffffff00000000, -2147483649 -> 0x4000000100000000, -3037000499 -> 0x7ffffffe9ea1dc00], right: ['0', '-16777217'], ulps: 41, digest: 64-ecfbde-86cf5c-931-08d53c}
  - op: square
    row: integers.overflow
    pins:
      int32: {fails: 17, wrong: [2147483646 -> -2147483648, -2147483648 -> -2147483648, 16777215 -> -2147483648, -46341 -> -2147483648], ulps: 1000000, digest: 51-84419e-5659e6-931-36b0ef}
      int64: {fails: 17, wrong: [0x7ffffffffffffffe -> 0x8000000000000000, 0x8000000000000000 -> 0x8000000000000000, 9007199254740991 -> 0x8000000000000000, -3037000500 -> 0x8000000000000000], ulps: 1000000, digest: 64-ecfbde-ba16c3-931-9ebb13}

- reason: A float64 remainder passes through float32.
  entries:
  - op: remainder
    row: floats.exact
    pins:
      float64: {fails: 76, wrong: [5e-324 1.5 -> 0, 0xc00512174cdf0c89 0x3fd99a30ba9a4e6e -> 0x3fc54d3580000000, 3.738231081497037 35.330829053182335 -> 3.7382311820983887, 21.973500021084728 -3.80758025973915 -> 0xbfebe74600000000], right: [0xffefffffffffffff 1.5, 9007199254740991 2], ulps: 1000000, digest: 168-80b514-64d567-931-52597a}
  - op: remainder
    row: floats.inexact
    pins:
      float64: {fails: 19, wrong: [-5e-324 1.5 -> -0, 0xbfdffffffffffff9 1.5 -> 1, 0.1131065694139134 0xc07ac452f35eddb5 -> -428.1571350097656, 0xbf7da51a898178ff 0x3fdf4597a75a4cac -> 0.4813850522041321], right: [1.5 0xc3f0000000000000, 0xbfdffffffffffffe 1.5], ulps: 1000000, digest: 168-80b514-0b09f9-931-4bd08e}

- reason: The result has the dividend's sign, so remainder(-1, 3) is -1, not 2.
  op: remainder
  row: integers.in_range
  pins:
    int16: {fails: 16, wrong: [-1 3 -> -1, 32767 -32768 -> 32767, -10 3 -> -1, 10 -3 -> 1], right: [0 3, 9 -3], ulps: 32768, digest: 62-19a2d6-6f68c9-931-4ecc06}
    int32: {fails: 95, wrong: [-1 3 -> -1, -3 2 -> -1, -188831373 1022050301 -> -188831373, 22 -7 -> 1], right: [0 3, -2147483647 -1], ulps: 1000000, digest: 322-0f2ac6-ac0013-931-dd15f4}
    int64: {fails: 20, wrong: [-1 3 -> -1, -33 36528072334 -> -33, 3 -16777217 -> 3, 10 -3 -> 1], right: [0 3, 9 -3], ulps: 1000000, digest: 88-9b836f-5baa2c-931-80dec9}
    int8: {fails: 18, wrong: [-1 3 -> -1, 127 -128 -> 127, -68 23 -> -22, -128 125 -> -3], right: [0 3, 0 -124], ulps: 128, digest: 98-9c7649-ac9e8d-931-9a004c}

- reason: MIN % -1 kills the process with SIGFPE.
  op: remainder
  row: integers.min_by_minus_one
  kind: crash
  pins:
    int32: {fails: 1, wrong: [-2147483648 -1], digest: 322-0f2ac6-a9d6cc-931-a9d6cc}
    int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 88-9b836f-87119b-931-87119b}
