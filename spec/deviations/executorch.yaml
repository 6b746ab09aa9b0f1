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

- reason: x is multiplied by 6 before it is divided, so a large x gives infinity.
  entries:
  - op: hard_swish
    row: cast.to_float.exact
    tried: [body, alone, tail]
    pins:
      bfloat16: {fails: 5, wrong: [0x7f7e -> inf, 0x7f7f -> inf, 0x7f00 -> inf, 0x7e81 -> inf], right: ['3', '125'], ulps: 256, digest: 141-df2fe5-aab718-593-4f5a0d}
  - op: hard_swish
    row: floats.high
    tried: [body, alone, tail]
    pins:
      float32: {fails: 7, wrong: [0x7f7ffffe -> inf, 0x7f000000 -> inf, 0x7e800001 -> inf, 0x7eefa6cd -> inf], right: [inf, '0x7df5cc7c'], ulps: 1000000, digest: 470-72eec3-5082e5-593-d6472a}
      float64: {fails: 5, wrong: [0x7feffffffffffffe -> inf, 0x7fefffffffffffff -> inf, 0x7fe0000000000000 -> inf, 0x7fd0000000000001 -> inf], right: [inf, '116.39971580870716'], ulps: 1000000, digest: 155-54d572-8ec40c-593-8e5db5}

- reason: The variance cancels or overflows, as the mean square less the squared mean does. In 16 bits the sums
    are too narrow as well, and float64 has float32's precision.
  entries:
  - op: layer_norm
    row: floats.exact_zero
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 22, wrong: [(0x60ad) -> nan, (59904*259) -> -9.25, (776*259) -> -2.84375, (-1000*5000) -> 8.1875], right: [(1), (0*259)], digest: 2918-8d5cfe-74d347-3fb-9abe8c}
      bfloat16 epsilon=1e-05: {fails: 18, wrong: [(0x60ad) -> nan, (1*259) -> -0.60546875, (776*259) -> -9.25, (0x3dcd*5000) -> -0.037109375], right: [(1), (3008*259)], digest: 2918-8d5cfe-27b163-3fb-38ced0}
      float16 epsilon=0.125: {fails: 18, wrong: [(60000*19) -> nan, (1*259) -> 2.65625, (60000*4096) -> nan, (1*70001) -> 2.806640625], right: [(1), (0*259)], digest: 2901-f65a2c-f49bf0-3fb-1acc35}
      float16 epsilon=1e-05: {fails: 18, wrong: [(60000*19) -> nan, (1*259) -> 9.234375, (60000*4096) -> nan, (1*70001) -> 202.25], right: [(1), (0*259)], digest: 2901-f65a2c-e70fdd-3fb-450c6a}
      float32 epsilon=0.125: {fails: 8, wrong: [(0x60ad78ec) -> nan, (0xff7fffff) -> nan, (60000*19) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-ce7775-3fb-d83e98}
      float32 epsilon=1e-05: {fails: 8, wrong: [(0x60ad78ec) -> nan, (0xff7fffff) -> nan, (60000*19) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-ce7775-3fb-d83e98}
      float64 epsilon=0.125: {fails: 16, wrong: [(0x0010000000000000*2) -> 0x0026a09e6cfe779b, (0x0010000000000000) -> 0x0026a09e6cfe779b, (60000*19) -> nan, (0x0010000000000000*64) -> 0x0026a09e6cfe779b], right: [(1), (-1000*259)], digest: 2952-2a66a0-34d8df-3fb-ab3e02}
      float64 epsilon=1e-05: {fails: 16, wrong: [(0x0010000000000000*2) -> 0x0093c3a4f12f2eb2, (0x0010000000000000) -> 0x0093c3a4f12f2eb2, (60000*19) -> nan, (0x0010000000000000*64) -> 0x0093c3a4f12f2eb2], right: [(1), (-1000*259)], digest: 2952-2a66a0-145de6-3fb-58627c}
  - op: layer_norm
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 177, wrong: [(1504*9 1512 1504*9) -> 3.984375 or -0.220703125, '(77:-282:179:486:-154:25.625:-436*259) -> 0.212890625 or 0.466796875 or 0.97265625 or 2.484375 or -0.67578125 or -1.3046875 or -2.0625', (1240 1232*4095) -> -6.0625, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 0.1572265625 or 0.7109375 or 0.98828125 or 2.09375 or -0.671875 or -1.5 or -1.78125'], right: [(1 0), (0xff7f*258 0x7f7f)], ulps: 32302, digest: 2918-8d5cfe-44d391-3fb-720eef}
      bfloat16 epsilon=1e-05: {fails: 191, wrong: [(0x399a 0xba8d 0x3a33 0x3af3) -> 0.423828125, '(9536:10048:10304:9856:10624:10240:9600*259) -> 0.7265625 or 0.97265625 or 2.203125 or 0xbc2d or -0.75 or -1.734375 or -1.9765625', '(0x3a9a:0xbb8d:0x3b33:0x3bf3:0xbb1a:0x39cd:0xbbda*4096) -> 0.140625 or 0.318359375 or 0.671875 or 1.734375 or -0.48046875 or -0.921875 or -1.453125', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 0.1708984375 or 0.7734375 or 1.0703125 or 2.28125 or -0.73046875 or -1.6328125 or -1.9375'], right: [(1 0), (0xff7f*258 0x7f7f)], ulps: 32302, digest: 2918-8d5cfe-8338e2-3fb-ea6b71}
      float16 epsilon=0.125: {fails: 197, wrong: [(9944 10008 10040 9984) -> 0x3662 or 1.310546875 or 0xb48f or 0xbdb3, '(4.80078125:-17.59375:11.203125:30.40625:-9.6015625:1.599609375:-27.203125*259) -> 0xb55f', (-65504*2048 1 -65504*2047) -> nan, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 0.78515625 or 1.19140625 or 2.814453125 or 0xa6aa or 0xbcf9 or -2.4609375 or -2.865234375'], right: [(1 0), (0*257 1 -0.5)], digest: 2901-f65a2c-f2089f-3fb-087329}
      float16 epsilon=1e-05: {fails: 214, wrong: [(0x0400 0x8400) -> 0x24f0 or 0xa4f0, '(98.5:100.25:101:99.5:102:100.75:98.75*259) -> -7.8046875', (3000*2048 3064 3000*2047) -> nan, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 0.958984375 or 1.4541015625 or 3.435546875 or 0xa812 or -1.517578125 or -3.00390625 or -3.498046875'], right: [(1 0), (0*257 1 -0.5)], digest: 2901-f65a2c-24425e-3fb-e8e5a1}
      float32 epsilon=0.125: {fails: 17, wrong: [(998.5 1000.25) -> 0x3f6f7750 or 0xbf6f7750, (-1001.5 -999.75 -999 -1000.5) -> 0x3ee758a0 or 0x3f9cfc24 or 0xbea53f4e or 0xbfad8278, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0x3ef7eccd or 0x3f2f299a or 0x3fbdfb33 or 0xbf04099a or 0xbf8ed19a or 0xbfa86b33', (3000*32 3001 3000*31) -> 0x403230e0], right: [(1 0), (0xff7fffff*258 0x7f7fffff)], ulps: 1000000, digest: 2952-3b52f8-ba72b1-3fb-ebcc88}
      float32 epsilon=1e-05: {fails: 17, wrong: [(998.5 1000.25) -> 0x3f81535a or 0xbf81535a, (-1001.5 -999.75 -999 -1000.5) -> 0x3ef88111 or 0x3fa8a0b9 or 0xbeb180c3 or 0xbfba60cd, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0x3db3d7d2 or 0x3f013d48 or 0x3f369e6f or 0x3fc61186 or 0xbf09a87b or 0xbf94e5f8 or 0xbfaf968c', (3000*32 3001 3000*31) -> 0x439ba4b3 or 0xc09e1d28], right: [(1 0), (0xff7fffff*258 0x7f7fffff)], ulps: 1000000, digest: 2952-3b52f8-1bf569-3fb-55e3d4}
      float64 epsilon=0.125: {fails: 262, wrong: [(1 0) -> 0.8164965512139737 or 0xbfea20bd60185886, (4915.2 -18022.4) -> 1.0000000255448482 or 0xbff0000002492494, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0.084228515625 or 0.484228515625 or 0.684228515625 or 1.484228515625 or -0.515771484375 or -1.115771484375 or -1.315771484375', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*63 200) -> 7.927739498620959 or 0xbfa961e29cf071dd or 0xbfb7015a64cb4c62 or 0xbfb99574aa60113f or 0xbfbebda935899af8 or 0xbfc33cfc0323f4c7 or 0xbfc71b236b831c12 or 0xbfc865308e4d7e81'], right: [(9007199254740992 1), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 2952-2a66a0-ce427a-3fb-9f9d26}
      float64 epsilon=1e-05: {fails: 263, wrong: [(1 0) -> 0.9999799732404346 or 0xbfefffd600371fb8, (4915.2 -18022.4) -> 1.0000000255448482 or 0xbff0000002492494, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0x3fb67afa44d02292 or 0.5048413526734895 or 0.7133550342859342 or 1.5474097607357127 or 0xbfe1350f5ea2352d or 0xbff29cbf02ef3756 or 0xbff5f2d17423eb95', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*63 200) -> 7.928544354054057 or 0xbfa9628b7e727425 or 0xbfb701f375731ce0 or 0xbfb9961ee3019593 or 0xbfbebe75be1e86fa or 0xbfc33d7c0364f88a or 0xbfc71bbd27baad97 or 0xbfc865d2de81e9f0'], right: [(9007199254740992 1), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 2952-2a66a0-3ff7f4-3fb-ab9f35}

- reason: In 16 bits, a NaN or an infinity in a long row reaches only some of the results.
  entries:
  - op: layer_norm
    row: floats.inf
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 2, wrong: ['(inf -0.5:2:1*258) -> 0.2109375 or 1.4375 or inf or -1.6328125', '(inf -0.5:2:1*257 0) -> 0.21484375 or 1.4375 or inf or -1.0078125 or -1.625'], right: [(inf), '(0 -0.5:2:1*257 inf)'], digest: 2918-8d5cfe-569276-3fb-d227b0}
      bfloat16 epsilon=1e-05: {fails: 2, wrong: ['(inf -0.5:2:1*258) -> 0.2333984375 or 1.59375 or inf or -1.8046875', '(inf -0.5:2:1*257 0) -> 0.23828125 or 1.59375 or inf or -1.1171875 or -1.796875'], right: [(inf), '(0 -0.5:2:1*257 inf)'], digest: 2918-8d5cfe-1f6cd6-3fb-b59df4}
      float16 epsilon=0.125: {fails: 2, wrong: ['(inf -0.5:2:1*258) -> 0x370f or 1.7568359375 or inf or -1.53125', '(inf -0.5:2:1*257 0) -> 0x3722 or 1.759765625 or inf or 0xbaf2 or -1.525390625'], right: [(inf), '(0 -0.5:2:1*257 inf)'], digest: 2901-f65a2c-33283b-3fb-ca584f}
      float16 epsilon=1e-05: {fails: 2, wrong: ['(inf -0.5:2:1*258) -> 0x37f9 or 1.984375 or inf or -1.73046875', '(inf -0.5:2:1*257 0) -> 0x3807 or 1.9873046875 or inf or 0xbbd7 or 0xbee3'], right: [(inf), '(0 -0.5:2:1*257 inf)'], digest: 2901-f65a2c-482ccf-3fb-2897ad}
  - op: layer_norm
    row: floats.nan
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 2, wrong: ['(nan -0.5:2:1*258) -> 0.2109375 or 1.4375 or -1.6328125', '(nan -0.5:2:1*257 0) -> 0.21484375 or 1.4375 or -1.0078125 or -1.625'], right: [(nan), '(0 -0.5:2:1*257 nan)'], digest: 2918-8d5cfe-2b687a-3fb-654389}
      bfloat16 epsilon=1e-05: {fails: 2, wrong: ['(nan -0.5:2:1*258) -> 0.2333984375 or 1.59375 or -1.8046875', '(nan -0.5:2:1*257 0) -> 0.23828125 or 1.59375 or -1.1171875 or -1.796875'], right: [(nan), '(0 -0.5:2:1*257 nan)'], digest: 2918-8d5cfe-b7eed6-3fb-3095a9}
      float16 epsilon=0.125: {fails: 2, wrong: ['(nan -0.5:2:1*258) -> 0x370f or 1.7568359375 or -1.53125', '(nan -0.5:2:1*257 0) -> 0x3722 or 1.759765625 or 0xbaf2 or -1.525390625'], right: [(nan), '(0 -0.5:2:1*257 nan)'], digest: 2901-f65a2c-f26a21-3fb-8ae631}
      float16 epsilon=1e-05: {fails: 2, wrong: ['(nan -0.5:2:1*258) -> 0x37f9 or 1.984375 or -1.73046875', '(nan -0.5:2:1*257 0) -> 0x3807 or 1.9873046875 or 0xbbd7 or 0xbee3'], right: [(nan), '(0 -0.5:2:1*257 nan)'], digest: 2901-f65a2c-31489c-3fb-02111c}

- reason: In 16 bits, a number on the way is rounded to the input's dtype, so the result is off by more than its
    own rounding.
  op: log_softmax
  row: floats.inexact
  tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
  pins:
    bfloat16: {fails: 115, wrong: [(-0.5 1*2) -> -0.796875, (0x3c9a 0xbd8d) -> -0.734375, '(1:-0.5:2*20 -inf 1:-0.5:2*43) -> -4.375 or -5.875', (3024 3008*4999) -> 0], right: [(1*3), (0xff7f*258 0x7f7f)], ulps: 15216, digest: 2925-765139-53e945-3fb-d665ad}
    float16: {fails: 113, wrong: [(-0.5 -2 1) -> 0xb3b6 or -3.240234375, (5.84765625 2.62890625 1.5966796875 0.697265625) -> 0xab68, (1 -0.5 -inf*62) -> 0xb26f, (1*70001) -> -inf], right: [(-0.5 1*2), (-65504*258 65504)], ulps: 12908, digest: 2903-fec34d-84df10-3fb-4c003e}

- reason: In 16 bits, the product is rounded or overflows before the addend joins it.
  entries:
  - op: matmul
    row: floats.exact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 9, wrong: [(8388608 2 3 -8388608) (1 -1 1*2) 3 -> 3, (1 0.00390625) (1*2) -1 -> 0, (1*2500 -1*2500) (1*5000) 1.0078125 -> -255, (1*2500 -1*2500) (1*5000) -1.1015625 -> -258], right: [(1) (1), (0*64) (1*64) 0x7f7f], ulps: 33725, digest: 1326-9a9e85-eae0c1-3fb-98e0f9}
      float16: {fails: 21, wrong: [(2048 1) (1*2) -2048 -> 0, (1 0x1000) (1*2) -1 -> 0, (1*2500 -1*2500) (1*5000) 1.0009765625 -> -451, (1*2500 -1*2500) (1*5000) -1.099609375 -> -453], right: [(1) (1), (0*64) (1*64) 65504], digest: 1323-14e8ee-76e961-3fb-df2ed5}
  - op: matmul
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float16: {fails: 5, digest: 1323-14e8ee-7186c1-3fb-8bab5d}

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

- reason: A sum along one axis is worked out in float32, even for float64 and for integers.
  entries:
  - op: reduce_l1
    row: floats.exact
    tried: [body]
    pins:
      float64: {fails: 67, wrong: [(5e-324*2) -> 0, (9007199254740991 0*3) -> 9007199254740992, (5e-324*64) -> 0, '(0x0010000000000000:0x8010000000000000*259) -> 0'], right: [(1), (1*129 3 -1*129)], ulps: 1000000, digest: 587-f4157d-b11e7b-0cd-017559}
  - op: reduce_l1
    row: floats.inexact
    tried: [body]
    pins:
      float64: {fails: 56, wrong: [(9007199254740992 3) -> 9007199254740992, (3.877057585604457 0x3fd266978cc3aa83) -> 4.16456937789917, (2.2007808958461976 3.4960783546256313 2.8456670456558917 4.259412770167177) -> 12.801939010620117, (0.1*259) -> 25.899993896484375], right: [(9007199254740992 1), (0*129 9007199254740991 0*128 -9007199254740992)], ulps: 1000000, digest: 587-f4157d-8fc92e-0cd-6a0560}
  - op: reduce_l2
    row: floats.exact
    tried: [body]
    pins:
      float64: {fails: 4, wrong: [(0.1*4) -> 0.1999999977648258, (0.1*64) -> 0.799999953806399, (60000*64) -> 479999.9487999973, (1e+20*64) -> inf], right: [(1), (0x0010000000000000*64)], ulps: 1000000, digest: 646-36406c-d5a241-0cd-d5a241}
  - op: reduce_l2
    row: floats.inexact
    tried: [body]
    pins:
      float64: {fails: 128, wrong: [(0.3 -1.1 0.7 1.9) -> 2.3237900282442543, (3.662109375e-05 -0.00013427734375) -> 0x3f223e289e938452, '(0.3:-1.1:0.7:1.9:-0.6:0.1:-1.7*64) -> 8.833459481352218', (777.0000231564045 777*258) -> 12504.630822219422], right: [(-0.5 -2 1), '(-1.5:0.25:1:-0.5:2:0.75:-1.25*258 200)'], ulps: 1000000, digest: 646-36406c-0bcd34-0cd-bbf4d0}
  - op: reduce_logsumexp
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 328, wrong: [(-0.5 1*2) -> 1.7989162145236688, (0xbfd2b56bb9a9bf45 0.825378021762136 0xc0051afaaf71b1f4 0xbff408a634ce824a) -> 1.2198451024649197, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*64) -> -995.1183814335471', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> 11.893071678764358'], right: [(1*3), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 647-705e45-48d0d8-3fb-61a43e}
  - op: reduce_sum
    row: floats.exact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 109, wrong: [(0x7fe0000000000000*2 0xfcb0000000000000) -> nan, (1 -2 4503599627370496 -1) -> 4503599627370496, (0.1*64) -> 6.400001049041748, (0*2048 9007199254740991 0*2046 -9007199254740992) -> 0], right: [(1), '(0xffefffffffffffff:0x7fefffffffffffff*259)'], digest: 704-594228-6272a6-3fb-0dd8fd}
  - op: reduce_sum
    row: floats.exact_zero
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 6, wrong: [(0x7fefffffffffffff 0xffefffffffffffff) -> nan, (0xffefffffffffffff 0x7fefffffffffffff) -> nan, (1 4503599627370496 -4503599627370496 -1) -> -1], right: [(0), (0x0010000000000000*129 0 0x8010000000000000*129)], digest: 704-594228-a8a8b2-3fb-b622f2}
  - op: reduce_sum
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 49, wrong: [(9007199254740992 3) -> 9007199254740992, (9.6 -35.2 22.4 60.8) -> 57.599998474121094, (2.738831435889083 2.729916539310003) -> 5.468748092651367, (0.1*259) -> 25.899993896484375 or 25.900062561035156], right: [(9007199254740992 1), (0xffe0000000000000 0xffdffffffffffffe 0xfc80000000000000)], digest: 704-594228-0dfd58-3fb-8222b5}
  - op: reduce_sum
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 89, wrong: [(2147483647) -> -2147483648, (-1041389587 520152045 -1115752803 102635487) -> -1534354816, (1*9 16777217 1*9) -> 16777224 or 16777232, (0*2048 1073741823 0*2046 -1073741824) -> 0], right: [(1), (1*129 2048 1*129)], ulps: 1000000, digest: 306-45ba0e-34802e-3fb-3ec61c}
      int64: {fails: 108, wrong: [(329853488333 -1209462790554 769658139443 2089072092774) -> 1979120877568, (0x76df79227664e999 0x12ee9b5ed0d05086 0xa1b821ff439bc6d7 0x227da963e8fd4a5f) -> 0x4e03df8000000000, (1*9 9007199254740993 1*9) -> 9007199254740992, (0*2048 0x3fffffffffffffff 0*2046 0xc000000000000000) -> 0], right: [(1), (1*129 2048 1*129)], ulps: 1000000, digest: 321-fe4a1e-93fc79-3fb-9cb27e}
  - op: reduce_sum
    row: integers.overflow
    forms: [long, outer]
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int16: {fails: 4, wrong: [(32767*5000) -> -4096 or -512, (32767*70001) -> 0, (-32768*70001) -> 0], right: [(32767*2), (-32768*259)], ulps: 32768, digest: 285-6fc43a-4f53cd-3fb-87a955}
  - op: reduce_sum
    row: integers.overflow
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 35, wrong: [(2147483647*2) -> -2147483648, (2100162970 737795078) -> -2147483648, (2147483647*64) -> -2147483648, (2147483647*70001) -> -2147483648], right: [(-2147483648*19), (-2147483648*259)], ulps: 1000000, digest: 306-45ba0e-6b5dbc-3fb-ca943c}
      int64: {fails: 30, wrong: [(0x7fffffffffffffff*2) -> 0x8000000000000000, (0x7fffffffffffffff*4) -> 0x8000000000000000, (0x7fffffffffffffff*259) -> 0x8000000000000000, (0x7fffffffffffffff*70001) -> 0x8000000000000000], right: [(0x8000000000000000*19), (0x8000000000000000*259)], ulps: 1000000, digest: 321-fe4a1e-b813db-3fb-0ceddf}
  - op: reduce_sum
    row: integers.overflow
    forms: [long]
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      uint8: {fails: 1, wrong: [(255*70001) -> 144], right: [(254*3), '(1:255*259)'], ulps: 1, digest: 185-adce3c-4f53cd-3fb-2f82f1}
  - op: vecdot
    row: floats.exact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 168, wrong: [(0x7fe0000000000000*2 0xfcb0000000000000) (1*3) -> nan, (33554433 0 -1 -33554432) (67108865 1 67108864 67108865) -> 0, (0*32 1 0*30 1) (1*32 1.0000000000000002 1*30 -1) -> 0, (0*4093 33554433 -1 -33554432) (1*4093 67108865 67108864 67108865) -> 0], right: [(1) (1), '(0x0010000000000000:0x8010000000000000*259) (0xffefffffffffffff*259)'], digest: 1326-8c264e-62c587-3fb-d5ad98}
  - op: vecdot
    row: floats.exact_zero
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 6, wrong: [(0x7fefffffffffffff 0xffefffffffffffff) (1*2) -> nan, (0xffefffffffffffff 0x7fefffffffffffff) (1*2) -> nan, (1 4503599627370496 -4503599627370496 1) (1*3 -1) -> -1], right: [(1) (0), (0x0010000000000000*129 0 0x8010000000000000*129) (5e-324*129 1 5e-324*129)], digest: 1326-8c264e-da464e-3fb-ca4bcf}
  - op: vecdot
    row: floats.inexact
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float64: {fails: 57, wrong: [(9007199254740992 3) (1*2) -> 9007199254740992, (4915.2 -18022.4 11468.8 31129.6) (-0.5 2 0.75 -1.25) -> -68812.8046875, (0.2083396839326114 0.7104188667296072) (0xbff2d633fb1c8398 0x3fc74d4fa7b37768) -> 0xbfbdaec2c0000000, (0.1*259) (1*259) -> 25.899993896484375 or 25.900062561035156], right: [(9007199254740992 1) (1*2), '(0x0010000000000000:0x8010000000000000*259) (5e-324*259)'], digest: 1326-8c264e-89d422-3fb-f5ff8f}

- reason: The norm of one element is its abs, which leaves -0 as it is.
  entries:
  - op: reduce_l1
    row: floats.exact_zero
    tried: [body]
    pins:
      bfloat16: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 587-79dbe1-4f6ebd-0cd-4f6ebd}
      float16: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 583-397f45-4f6ebd-0cd-4f6ebd}
      float32: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 587-bf85a4-051868-0cd-051868}
      float64: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 587-f4157d-5222ec-0cd-5222ec}
  - op: reduce_l2
    row: floats.exact_zero
    tried: [body]
    pins:
      bfloat16: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 646-f3d24b-4f6ebd-0cd-4f6ebd}
      float16: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 637-2b4c8b-4f6ebd-0cd-4f6ebd}
      float32: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 646-47c4ae-051868-0cd-051868}
      float64: {fails: 1, wrong: [(-0) -> -0], right: [(0), (0*259)], ulps: 0, digest: 646-36406c-5222ec-0cd-5222ec}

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
