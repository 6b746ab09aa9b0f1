# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: torch
tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
  empty, long]
deviations:
- reason: -0 stays -0.
  op: abs
  row: floats.zero
  pins:
    float8_e4m3fn: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 39-21ffec-27c9e3-244-27c9e3}
    float8_e5m2: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 44-f114ed-27c9e3-244-27c9e3}

- reason: A float32 subnormal above 2^-127 rounds up to 2^-126, however near it is to 2^-127.
  op: cast
  row: to_exponent.inexact
  pins:
    bfloat16 -> float8_e8m0fnu: {fails: 2, wrong: [0x0041 -> 0x01, 0x8041 -> 0x01], right: ['3', '0xfebf'], only: [0x0041 0x8041], ulps: 1, digest: 78-94f2ad-de854c-244-de854c}
    float32 -> float8_e8m0fnu: {fails: 2, wrong: [0x00400001 -> 0x01, 0x80400001 -> 0x01], right: ['3', '0xfed3a261'], only: [0x00400001 0x80400001], ulps: 1, digest: 486-da79f7-87a719-244-87a719}

- reason: A negative Python int wraps into an unsigned dtype, where any other out of range is refused.
  entries:
  - op: clip
    row: promotion
    pins:
      uint8,int64,int64 -> uint8: {fails: 1, wrong: [0 -1 -1 -> 255], digest: 1-c186cb-97e958-244-97e958}
  - op: where
    row: promotion
    from: ['bool,uint8,int64']
    to: [uint16, uint32]
    forms: [number]
    tried: [body, alone, tail, strided, scalar, number, constant, literal]
  - op: where
    row: promotion
    from: ['bool,uint16,int64']
    to: [uint8, uint32]
    forms: [number]
    tried: [body, alone, tail, strided, scalar, number, constant, literal]
  - op: where
    row: promotion
    from: ['bool,uint32,int64']
    to: [uint8, uint16]
    forms: [number]
    tried: [body, alone, tail, strided, scalar, number, constant, literal]
  - op: where
    row: promotion
    pins:
      bool,uint16,int64 -> uint16: {fails: 1, wrong: [false 0 -1 -> 65535], digest: 1-e3cc39-7da213-244-7da213}
      bool,uint32,int64 -> uint32: {fails: 1, wrong: [false 0 -1 -> 4294967295], digest: 1-e3cc39-aceada-244-aceada}
      bool,uint8,int64 -> uint8: {fails: 1, wrong: [false 0 -1 -> 255], digest: 1-e3cc39-c3a43e-244-c3a43e}

- reason: A Python NaN loses its sign on its way to bfloat16.
  op: copysign
  row: floats.sign_of_nan
  forms: [number]
  pins:
    bfloat16: {fails: 1, wrong: [1.5 -nan -> 1.5], right: [1.5 nan, -inf nan], ulps: 32640, digest: 65-970841-4f53cd-244-ea8704}

- reason: The vector kernel overflows where exp(x) does, though the result is finite.
  entries:
  - op: cosh
    row: cast.to_float.inexact
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 2, wrong: [89 -> inf, -89 -> inf], right: ['1', '-88.5'], only: [89 -89], ulps: 87, digest: 1618-66ee5a-8fa299-244-8fa299}
  - op: cosh
    row: floats.inexact_float64
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      float64: {fails: 2, wrong: [710.4758600739439 -> inf, -710.4758600739439 -> inf], right: ['1', '-649.4071416218351'], only: [710.4758600739439 -710.4758600739439], ulps: 709, digest: 1650-5d8aa2-021a14-244-021a14}
  - op: cosh
    row: floats.inexact_wide
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      float32: {fails: 8, wrong: [0x42b2d4fc -> inf, 0x42b1a085 -> inf, 0x42b2c8a0 -> inf, 0xc2b24862 -> inf], right: ['1', '0xc2b0c4a7'], ulps: 1000000, digest: 6554-b8508a-336011-244-585290}
  - op: sinh
    row: cast.to_float.inexact
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 2, wrong: [89 -> inf, -89 -> -inf], right: ['1', '-88.5'], only: [89 -89], ulps: 87, digest: 1618-66ee5a-9f085d-244-9f085d}
  - op: sinh
    row: floats.inexact_float64
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      float64: {fails: 2, wrong: [710.4758600739439 -> inf, -710.4758600739439 -> -inf], right: ['1', '-649.4071416218351'], only: [710.4758600739439 -710.4758600739439], ulps: 709, digest: 1650-5d8aa2-d78440-244-d78440}
  - op: sinh
    row: floats.inexact_wide
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      float32: {fails: 8, wrong: [0x42b2d4fc -> inf, 0x42b1a085 -> inf, 0x42b2c8a0 -> inf, 0xc2b24862 -> -inf], right: ['1', '0xc2b0c4a7'], ulps: 1000000, digest: 6554-b8508a-9ed41f-244-4b572e}

- reason: The vector kernel gives NaN where x / y overflows.
  entries:
  - op: fmod
    row: floats.exact
    pins:
      bfloat16: {fails: 2, wrong: [0xdcf4 0x97b7 -> nan, 0xf2a4 0x8b52 -> nan], right: [1 1.5, 0xbbff 0.48828125], only: [0xdcf4 0xf2a4, 0x8b52 0x97b7], digest: 157-d4bf15-eeb048-244-eeb048}
      float32: {fails: 6, wrong: [0xdcf4bb99 0x97b75092 -> nan, 0xf2a4d27b 0x8b529b4a -> nan, 1 0x80000003 -> nan, -1 0x80000003 -> nan], right: [1 1.5, 0x3f15d9b6 0xbc53780b], only: [1 -1 0xdcf4bb99 0xf2a4d27b, 0x00000003 0x80000003 0x8b529b4a 0x97b75092], digest: 832-e9ebad-3e3a80-244-ae110f}
      float64: {fails: 1, wrong: [0xdcf4bb99f4bea973 0x97b750923ceb3ffd -> nan], right: [0xffefffffffffffff 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: ['0xdcf4bb99f4bea973', '0x97b750923ceb3ffd'], digest: 161-18f1fe-bbbb54-244-bbbb54}
  - op: fmod
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 2, wrong: [1.5 0x0001 -> nan, 1.5 0x8001 -> nan], right: [0 1.5, 0xff40 1.5], only: ['1.5'], digest: 157-d4bf15-063f70-244-063f70}
      float32: {fails: 32, wrong: [1.5 0x00000001 -> nan, 3 0x00000002 -> nan, -0.5 0x00000002 -> nan, -1 0x80000001 -> nan], right: [0 1.5, 0x80000001 0x80000001], digest: 832-e9ebad-2be91d-244-80383f}
      float64: {fails: 2, wrong: [1.5 5e-324 -> nan, 1.5 -5e-324 -> nan], right: [0 1.5, -2 2], only: ['1.5'], digest: 161-18f1fe-8faf96-244-8faf96}
  - op: remainder
    row: floats.exact
    pins:
      bfloat16: {fails: 2, wrong: [0xdcf4 0x97b7 -> nan, 0xf2a4 0x8b52 -> nan], right: [1 1.5, 21.875 -3.78125], only: [0xdcf4 0xf2a4, 0x8b52 0x97b7], digest: 164-e9e798-eeb048-244-eeb048}
      float32: {fails: 6, wrong: [0xdcf4bb99 0x97b75092 -> nan, 0xf2a4d27b 0x8b529b4a -> nan, 1 0x80000003 -> nan, -1 0x80000003 -> nan], right: [1 1.5, 0x3f15d9b6 0xbc53780b], only: [1 -1 0xdcf4bb99 0xf2a4d27b, 0x00000003 0x80000003 0x8b529b4a 0x97b75092], digest: 852-ed1f65-3e3a80-244-ae110f}
      float64: {fails: 1, wrong: [0xdcf4bb99f4bea973 0x97b750923ceb3ffd -> nan], right: [0xffefffffffffffff 1.5, 21.973500021084728 -3.80758025973915], only: ['0xdcf4bb99f4bea973', '0x97b750923ceb3ffd'], digest: 168-80b514-bbbb54-244-bbbb54}
  - op: remainder
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 2, wrong: [1.5 0x0001 -> nan, 1.5 0x8001 -> nan], right: [0 1.5, 0xff40 1.5], only: ['1.5'], digest: 164-e9e798-063f70-244-063f70}
      float32: {fails: 32, wrong: [1.5 0x00000001 -> nan, 3 0x00000002 -> nan, -0.5 0x00000002 -> nan, -1 0x80000001 -> nan], right: [0 1.5, 0x80000001 0x80000001], digest: 852-ed1f65-2be91d-244-80383f}
      float64: {fails: 2, wrong: [1.5 5e-324 -> nan, 1.5 -5e-324 -> nan], right: [0 1.5, -2 2], only: ['1.5'], digest: 168-80b514-8faf96-244-8faf96}

- reason: On some processors oneDNN gives NaN (https://github.com/pytorch/pytorch/issues/185770).
  op: gelu
  row: by_erf.pos_inf
  from: [float32, float16, bfloat16]
  flaky: true

- reason: oneDNN gives +0 for -0. The processor decides which dtypes go to it.
  op: gelu
  row: by_erf.zero
  from: [float32, float16, bfloat16]
  flaky: true

- reason: x is multiplied by 6 before it is divided, so a large x gives infinity.
  entries:
  - op: hard_swish
    row: cast.to_float.exact
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 5, wrong: [0x7f7e -> inf, 0x7f7f -> inf, 0x7f00 -> inf, 0x7e81 -> inf], right: ['3', '125'], ulps: 256, digest: 141-df2fe5-aab718-244-4f5a0d}
  - op: hard_swish
    row: floats.high
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      float32: {fails: 7, wrong: [0x7f7ffffe -> inf, 0x7f000000 -> inf, 0x7e800001 -> inf, 0x7eefa6cd -> inf], right: [inf, '0x7df5cc7c'], ulps: 1000000, digest: 470-72eec3-5082e5-244-d6472a}
      float64: {fails: 5, wrong: [0x7feffffffffffffe -> inf, 0x7fefffffffffffff -> inf, 0x7fe0000000000000 -> inf, 0x7fd0000000000001 -> inf], right: [inf, '116.39971580870716'], ulps: 1000000, digest: 155-54d572-8ec40c-244-8e5db5}

- reason: NaN counts as finite.
  op: isfinite
  row: all.nan
  pins:
    float8_e8m0fnu -> bool: {fails: 1, wrong: [nan -> true], ulps: 1, digest: 10-05aa4d-1cdf8a-244-1cdf8a}

- reason: A constant row is not normalised to 0. Sixty-four float16 elements of 60000 give nearly 1, and larger
    numbers give NaN.
  op: layer_norm
  row: floats.exact_zero
  tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
    empty, long, outer, tiles]
  pins:
    bfloat16 epsilon=0.125: {fails: 31, wrong: [(0x3dcd) -> 0xb252, (59904*2) -> 0x3af0, (24*4) -> 0x3600, (-1000*4096) -> 0xb89c], right: [(1), (776*259)], digest: 2918-8d5cfe-007859-8d0-6b4627}
    bfloat16 epsilon=1e-05: {fails: 26, wrong: [(0x3dcd) -> 0x3400, (0x3dcd*2) -> 0x3400, (-1000*4) -> -0.001953125, (-1000*4096) -> -0.001953125], right: [(1), (776*259)], digest: 2918-8d5cfe-c33d39-8d0-ca2d79}
    float16 epsilon=0.125: {fails: 27, wrong: [(65504*2) -> 0x1e1a, (-65504) -> 0x9e1a, (24*4) -> 0x0020, (-1000*4096) -> 0x84e0], right: [(1), (-1000*259)], ulps: 7706, digest: 2901-f65a2c-0f0c04-8d0-cee50c}
    float16 epsilon=1e-05: {fails: 27, wrong: [(65504*2) -> 0.7109375, (-65504) -> -0.7109375, (0x2e66*64) -> 0x0010, (-1000*4096) -> -0.001953125], right: [(1), (-1000*259)], ulps: 15344, digest: 2901-f65a2c-5ff3ea-8d0-d2a97a}
    float32 epsilon=0.125: {fails: 5, wrong: [(0x60ad78ec) -> nan, (0x7f7fffff) -> nan, (0xff7fffff) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-e503a5-8d0-83d68c}
    float32 epsilon=1e-05: {fails: 5, wrong: [(0x60ad78ec) -> nan, (0x7f7fffff) -> nan, (0xff7fffff) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-e503a5-8d0-83d68c}
    float64 epsilon=0.125: {fails: 2, wrong: [(0x7fefffffffffffff) -> nan, (0xffefffffffffffff) -> nan], right: [(1), (-1000*259)], digest: 2952-2a66a0-45b232-8d0-9abdf3}
    float64 epsilon=1e-05: {fails: 2, wrong: [(0x7fefffffffffffff) -> nan, (0xffefffffffffffff) -> nan], right: [(1), (-1000*259)], digest: 2952-2a66a0-45b232-8d0-9abdf3}

- reason: An int64 exponent is cut to its low 32 bits.
  entries:
  - op: ldexp
    row: floats.inexact
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16,int64 -> bfloat16: {fails: 3, wrong: [1.5 0x8000000000000000 -> 1.5, 0xf4be 0x97b750923ceb3ffd -> -inf, 0xf2a4 0xea7b5bf55eb561a4 -> -inf], right: [1.5078125 -3136155, -1.921875 -65536], only: [1.5 0xf2a4 0xf4be], ulps: 32640, digest: 652-687263-8ba03c-244-c8afd1}
      float16,int64 -> float16: {fails: 3, wrong: [1.5 0x8000000000000000 -> 1.5, -19424 0x97b750923ceb3ffd -> -inf, -13600 0xea7b5bf55eb561a4 -> -inf], right: [1.51171875 -3136155, -1.91796875 -65536], only: [1.5 -13600 -19424], ulps: 31744, digest: 588-77e974-3d7b11-244-cd94d6}
      float32,int64 -> float32: {fails: 17, wrong: [1.5 0x8000000000000002 -> 6, 0xc05a4316 0xf72ea387007015eb -> -inf, 0x15ba2bdd 0xe8a8529f035efa25 -> inf, 0xbff588b4 0x8000000000000000 -> 0xbff588b4], right: [0x3fc17173 -3136155, 0xbff588b4 -65536], ulps: 1000000, digest: 788-f5bfad-715697-244-fcac4f}
      float64,int64 -> float64: {fails: 3, wrong: [1.5 0x8000000000000000 -> 1.5, 0xdcf4bb99f4bea973 0x97b750923ceb3ffd -> -inf, 0x177219d30e7a269f 0xea7b5bf55eb561a4 -> inf], right: [1.5112747184386162 -3136155, 0xbffeb1167b367a9c -65536], only: [0x177219d30e7a269f 1.5 0xdcf4bb99f4bea973], ulps: 1000000, digest: 702-084811-b1e3dc-244-f512e6}
  - op: ldexp
    row: floats.overflow
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16,int64 -> bfloat16: {fails: 4, wrong: [1.5 0x7fffffffffffffff -> 0.75, -4.15625 36528072334 -> -0, 0xdcf4 0x216363698b529b4a -> -0, 0xd95b 0x795b929e9a9a80fd -> -0], right: [0xff7f 3, -1.921875 65536], ulps: 32640, digest: 652-687263-c73ce6-244-7a3d51}
      float16,int64 -> float16: {fails: 4, wrong: [1.5 0x7fffffffffffffff -> 0.75, -4.16015625 36528072334 -> -0, -317 0x216363698b529b4a -> -0, -171.375 0x795b929e9a9a80fd -> -0], right: [-65504 3, -1.91796875 65536], ulps: 31744, digest: 588-77e974-533ec7-244-6525ba}
      float32,int64 -> float32: {fails: 14, wrong: [1.5 0x7ffffffffffffffe -> 0.375, 0xc0852e98 36528072334 -> -0, 0x5c6e4337 0x781f9c58d6645fa9 -> 0, 1.5 8274282969 -> 0], right: [0x7f7ffffe 3, 0xbff588b4 65536], ulps: 1000000, digest: 788-f5bfad-298e83-244-a9bee7}
      float64,int64 -> float64: {fails: 4, wrong: [1.5 0x7fffffffffffffff -> 0.75, -4.161937524024929 36528072334 -> -0, 0xd95bafc8f2a4d27b 0x216363698b529b4a -> -0, 0x5c6e433715ba2bdd 0x795b929e9a9a80fd -> 0], right: [0xffefffffffffffff 3, 0xbffeb1167b367a9c 65536], ulps: 1000000, digest: 702-084811-17f965-244-4b18a3}

- reason: The negative subnormal nearest to zero gives +0.
  entries:
  - op: log1p
    row: floats.inexact_float64
    pins:
      float64: {fails: 1, wrong: [-5e-324 -> 0], right: ['1', '62562.6633366139'], only: [-5e-324], ulps: 1, digest: 1647-226cdd-2f7fb9-244-2f7fb9}
  - op: log1p
    row: floats.inexact_wide
    pins:
      float32: {fails: 1, wrong: [0x80000001 -> 0], right: ['1', '0x7eeb3522'], only: ['0x80000001'], ulps: 1, digest: 6551-b63680-5711a0-244-5711a0}

- reason: In 16 bits, a number on the way is rounded to the input's dtype, so the result is off by more than its
    own rounding.
  entries:
  - op: log_softmax
    row: floats.inexact
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 209, wrong: [(-0.5 1*2) -> -0.796875, '(1:-0.5:2*21 -inf -0.5:2:1*42) -> -4.4375 or -5.9375', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*105) -> -4.375 or -4.625 or -5.125 or -5.875 or -6.625 or -6.875', (3024 3008*4999) -> 0], right: [(1*3), (0xff7f*258 0x7f7f)], ulps: 15216, digest: 2925-765139-53e945-8d0-3a1cd0}
      float16: {fails: 195, wrong: [(-0.5 -2 1) -> 0xb3b6 or -3.240234375, '(1:-0.5:2*60 -inf -0.5 2 1) -> -4.4140625 or -5.9140625', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*99) -> -4.3203125 or -4.5703125 or -5.0703125 or -5.8203125 or -6.5703125 or -6.8203125', (1*70001) -> -inf], right: [(-0.5 1*2), (-65504*258 65504)], ulps: 12908, digest: 2903-fec34d-84df10-8d0-13294c}
  - op: softmax
    row: floats.inexact
    forms: [outer]
    tried: [body, alone, tail, strided, scalar, number, defaults, lengths, mixed, offset, transposed, in_place,
      empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 58, wrong: [(0x3a9a 0xbb8d) -> 0.5, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*26) -> 0x3ba8', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*47) -> 0x3c53 or 0x3cae or 0x3cde', (100.5 100*4999) -> 0x3951], right: [(-0.5 1*2), (0xff7f*258 0x7f7f)], ulps: 1, digest: 2920-204008-4f53cd-8d0-855fc1}
      float16: {fails: 65, wrong: [(0x14cd 0x9c66) -> 0x37fb, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*24) -> 0x1e1a or 0x29a3', '(-1.5:0.25:1:-0.5:2:0.75:-1.25*46) -> 0x1eb6', (1512 1500*4095) -> 0x0064], right: [(-0.5 1*2), (-65504*258 65504)], ulps: 1, digest: 2901-1c0a14-4f53cd-8d0-4ba161}

- reason: _int_mm is wrong on large 8-bit values where oneDNN is held to AVX2.
  entries:
  - op: matmul
    row: integers.in_range
    from: [int8, 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul
    row: integers.overflow
    from: [int8, 'uint8,int8']
    to: [int32]
    flaky: true

- reason: A float8 product is refused if an operand has one element.
  entries:
  - op: multiply
    row: floats.exact
    kind: refusal
    forms: [alone, lengths]
    pins:
      float8_e4m3fn: {fails: 17, wrong: [1 1.5, 1.5 0.015625, 0.00390625 0.5, 0.01171875 -384], digest: 336-60e5fa-4f53cd-244-8204cb}
      float8_e5m2: {fails: 17, wrong: [1 1.5, 1.5 0x04, 1 57344, -28672 2], digest: 194-78bc96-4f53cd-244-66e122}
      float8_e8m0fnu: {fails: 17, wrong: [0x00 2, 2 0x01, 0xdc 16777216, 1 0xfd], digest: 33-3d4eb5-4f53cd-244-f43e64}
  - op: multiply
    row: floats.exact
    kind: refusal
    forms: [alone]
    pins:
      float8_e4m3fnuz: {fails: 16, wrong: [1 1.5, 1.5 0.0078125, 120 2, 1 -240], digest: 98-c8dd27-4f53cd-244-e501df}
      float8_e5m2fnuz: {fails: 16, wrong: [1 1.5, 1.5 0x04, 1 57344, 0x06 0.5], digest: 83-dfdad4-4f53cd-244-0a3da4}
  - op: multiply
    row: floats.inexact
    kind: refusal
    forms: [alone]
    pins:
      float8_e4m3fn: {fails: 16, wrong: [0.001953125 1.5, 1.5 0.013671875, -18 0.140625, 1.125 0.001953125], digest: 336-60e5fa-4f53cd-244-689093}
      float8_e5m2: {fails: 16, wrong: [0x01 1.5, 1.5 0x03, 0.875 57344, 0.875 -57344], digest: 194-78bc96-4f53cd-244-05edf0}
  - op: multiply
    row: floats.inexact
    kind: refusal
    forms: [alone, lengths]
    pins:
      float8_e4m3fnuz: {fails: 17, wrong: [0.0009765625 1.5, 1.5 0.0068359375, -9 0.0703125, 0.9375 -240], digest: 98-c8dd27-4f53cd-244-b49dff}
      float8_e5m2fnuz: {fails: 17, wrong: [0x01 1.5, 1.5 0x03, 0.875 57344, 1.75 -20480], digest: 83-dfdad4-4f53cd-244-a79add}
  - op: multiply
    row: floats.inf
    kind: refusal
    forms: [alone]
    pins:
      float8_e5m2: {fails: 16, wrong: [inf 1.5, inf -inf, 0x81 -inf, -inf 0x01], digest: 194-78bc96-4f53cd-244-3ece08}
  - op: multiply
    row: floats.nan
    kind: refusal
    forms: [alone]
    pins:
      float8_e4m3fn: {fails: 16, wrong: [nan 1.5, -0 nan, -1 nan, -13 nan], digest: 336-60e5fa-4f53cd-244-acfa13}
      float8_e4m3fnuz: {fails: 5, wrong: [nan 1.5, 1.5 nan, 0 nan, nan nan], digest: 98-c8dd27-4f53cd-244-8fe911}
      float8_e5m2: {fails: 16, wrong: [nan 1.5, 1.5 0x7f, nan 0, 1 snan], digest: 194-78bc96-4f53cd-244-2f60b2}
      float8_e5m2fnuz: {fails: 5, wrong: [nan 1.5, 1.5 nan, 0 nan, nan nan], digest: 83-dfdad4-4f53cd-244-8be985}
      float8_e8m0fnu: {fails: 5, wrong: [nan 2, 2 nan, nan nan, nan 0x00], digest: 33-3d4eb5-4f53cd-244-0022f7}
  - op: multiply
    row: floats.overflow
    kind: refusal
    forms: [alone]
    pins:
      float8_e4m3fn: {fails: 16, wrong: [-448 1.5, 320 1.5, 288 1.625, -1.125 448], digest: 336-60e5fa-4f53cd-244-143e12}
      float8_e4m3fnuz: {fails: 16, wrong: [-240 1.5, 128 2, 120 2.25, -208 -208], digest: 98-c8dd27-4f53cd-244-ffe747}
      float8_e5m2: {fails: 16, wrong: [-57344 1.5, 40960 1.5, -49152 1.5, 1.5 -40960], digest: 194-78bc96-4f53cd-244-b87b36}
      float8_e5m2fnuz: {fails: 14, wrong: [-57344 1.5, 1.25 57344, 40960 2, -32768 2], digest: 83-dfdad4-4f53cd-244-cd6af4}
      float8_e8m0fnu: {fails: 3, wrong: [0xfe 2, 2 0xfe, 4 0xfe], digest: 33-3d4eb5-4f53cd-244-62615d}
  - op: multiply
    row: floats.underflow
    kind: refusal
    forms: [alone]
    pins:
      float8_e8m0fnu: {fails: 4, wrong: [0.25 0x00, 0.5 0x00, 0x02 0x02, 0x00 0x02], digest: 33-3d4eb5-4f53cd-244-18902d}
  - op: multiply
    row: floats.zero
    kind: refusal
    forms: [alone]
    pins:
      float8_e4m3fn: {fails: 16, wrong: [0 1.5, 0 -0, 1 0, 6 0], digest: 336-60e5fa-4f53cd-244-a2ceb8}
      float8_e4m3fnuz: {fails: 4, wrong: [0 1.5, 1.5 0, 0 0, 0 0.5], digest: 98-c8dd27-4f53cd-244-a6abc2}
      float8_e5m2: {fails: 9, wrong: [0 1.5, 1.5 0, 0 -0, 0 0.5], digest: 194-78bc96-4f53cd-244-69bf1a}
      float8_e5m2fnuz: {fails: 4, wrong: [0 1.5, 1.5 0, 0 0, 0 0.5], digest: 83-dfdad4-4f53cd-244-4477b9}
  - op: multiply
    row: floats.zero_times_inf
    kind: refusal
    forms: [alone]
    pins:
      float8_e5m2: {fails: 8, wrong: [0 inf, -0 inf, inf 0, -inf -0], digest: 194-78bc96-4f53cd-244-1de2e6}

- reason: A result just below the largest finite value overflows.
  op: pow
  row: floats.inexact_float64
  pins:
    float64: {fails: 2, wrong: [0x6a9965fea53d6e3b 1.5 -> inf, 0x6a9965fea53d6e3c 1.5 -> inf], right: [5e-324 1.5, 4.333169323888662 49.212228399947556], only: [0x6a9965fea53d6e3b 0x6a9965fea53d6e3c, '1.5'], ulps: 3, digest: 1277-502533-8f8634-244-8f8634}

- reason: An exponent of 0.5 or -0.5 becomes a square root, which differs at -0 and -inf.
  entries:
  - op: pow
    row: floats.pole
    forms: [number]
    pins:
      float32: {fails: 2, wrong: [-0 -0.5 -> -inf, -inf 0.5 -> nan], right: [inf 1.5, -inf 0x3f800001], only: [any, 0.5 -0.5], digest: 1883-3f86e3-4f53cd-244-84d3a2}
      float64: {fails: 1, wrong: [-0 -0.5 -> -inf], right: [inf 1.5, 0 -5e-324], ulps: 1000000, digest: 1277-502533-4f53cd-244-67805c}
  - op: pow
    row: floats.zero
    forms: [number]
    pins:
      float32: {fails: 2, wrong: [-0 0.5 -> -0, -inf -0.5 -> nan], right: [0 1.5, -inf 0xbf7fffff], only: [any, 0.5 -0.5], digest: 1883-3f86e3-4f53cd-244-2db1e4}
      float64: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, inf -2], ulps: 0, digest: 1277-502533-4f53cd-244-136b35}

- reason: MIN / -1 kills the process with SIGFPE.
  op: trunc_divide
  row: integers.overflow
  kind: crash
  pins:
    int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-a9d6cc-244-a9d6cc}
    int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-244-87119b}
