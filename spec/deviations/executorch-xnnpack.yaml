# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: executorch-xnnpack
tried: [body, tail]
deviations:
- reason: Near the largest float32, the square of the estimate of 1 / sqrt(x) is flushed, and the result is half
    too large. The processor's estimate decides where.
  entries:
  - op: abs+sqrt
    row: floats.nonzero
    from: [float32]
    flaky: true
  - op: rsqrt
    row: floats.inexact_wide
    from: [float32]
    flaky: true
  - op: sqrt
    row: floats.inexact
    from: [float32]
    flaky: true
  - op: square+abs+sqrt
    row: floats.exact
    from: [float32]
    flaky: true
  - op: square+sqrt
    row: floats.exact
    from: [float32]
    flaky: true

- reason: A large angle is reduced with too few bits of pi.
  entries:
  - op: cos
    row: floats.inexact_wide
    pins:
      float32: {fails: 129, wrong: [0x7f7ffffe -> nan, 0xd3fb1bec -> -576121.5625, 0x69e0a166 -> nan, 0xfeeb94eb -> nan], right: ['1', '1269291.5'], digest: 6550-a15a9a-d0e446-bf6-fa41ea}
  - op: sin
    row: floats.inexact_wide
    pins:
      float32: {fails: 133, wrong: [0x7f7ffffe -> nan, 0xd2ebcec1 -> 0xc7c62b45, 0xe88fc922 -> nan, 0xfeeb94eb -> nan], right: ['1', '-365384'], digest: 6556-cd94b0-9d4eb3-bf6-489270}

- reason: In float16, the result is never below 2^-15.
  entries:
  - op: exp
    row: floats.inexact
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 283, wrong: [-65472 -> 0x0200, -24.703125 -> 0x0200, -64.3125 -> 0x0200, -32544 -> 0x0200], right: ['1', '-10.40625'], ulps: 512, digest: 1631-75cb3b-003575-202-1eada7}
  - op: exp
    row: floats.neg_inf
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 1, wrong: [-inf -> 0x0200], ulps: 512, digest: 1631-75cb3b-85cc57-202-85cc57}

- reason: A result just below the largest finite value overflows.
  op: exp
  row: floats.inexact_wide
  tried: [body, alone, tail, scalar, literal]
  pins:
    float32: {fails: 3, wrong: [0x42b17217 -> inf, 0xc2aeac50 -> 0x00800000, 0x42b11fd4 -> inf], right: ['1', '0xfeeb94eb'], only: [0x42b11fd4 0x42b17217 0xc2aeac50], ulps: 1000000, digest: 6558-cc55df-2cb94e-202-eff91f}

- reason: NaN gives a number, and so does the logarithm of infinity.
  entries:
  - op: exp
    row: floats.nan
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 8, wrong: [nan -> 0x0200, snan -> 0x0200, 0x7fff -> 0x0200, 0xfdff -> 0x0200], digest: 1631-75cb3b-7ba8f7-202-edc691}
      float32: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 6558-cc55df-7a9b07-202-1df1d5}
  - op: log
    row: floats.nan
    pins:
      float16: {fails: 4, wrong: [nan -> 88.8125, snan -> 88.8125, 0x7fff -> 89.0625, 0x7dff -> 89.0625], right: [-nan, '0xfdff'], digest: 1624-776c4c-36d749-bf6-cca8f9}
      float32: {fails: 4, wrong: [nan -> 0x42b1903f, snan -> 0x42b1903f, 0x7fffffff -> 0x42b2238a, 0x7fbfffff -> 0x42b2238a], right: [-nan, '0xffbfffff'], digest: 6550-a15a9a-7d2298-bf6-719b56}
  - op: log
    row: floats.pos_inf
    pins:
      float16: {fails: 1, wrong: [inf -> 88.375], ulps: 9850, digest: 1624-776c4c-5fc785-bf6-5fc785}
      float32: {fails: 1, wrong: [inf -> 0x42b0c0a6], ulps: 1000000, digest: 6550-a15a9a-c471da-bf6-c471da}

- reason: The delegate ignores `approximate`, and uses erf (https://github.com/pytorch/executorch/pull/22851).
  op: gelu
  row: by_tanh.inexact_wide
  pins:
    float32 approximate=tanh: {fails: 541, wrong: [1 -> 0x3f57625e, 0x3f64fc92 -> 0x3f3a8087, 0xbfccb76b -> 0xbdb3baf4, 0xc09cdc99 -> 0xb626aa63], right: ['0x7f7ffffe', '0xc769af4e'], ulps: 1000000, digest: 1682-4a95f5-0b3825-bf6-1e97ec}

- reason: Near the largest float32, the result is too small by 0.35.
  op: log
  row: floats.inexact_wide
  pins:
    float32: {fails: 2, wrong: [0x7f7ffffe -> 0x42b0c0a6, 0x7f7fffff -> 0x42b0c0a6], right: ['2', '0x7eeb3522'], only: [0x7f7ffffe 0x7f7fffff], ulps: 45426, digest: 6550-a15a9a-aa6945-bf6-aa6945}

- reason: A NaN is lost, and the other operand is returned.
  entries:
  - op: maximum
    row: all.nan
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 16, wrong: [nan 1.5 -> 1.5, 1.5 -nan -> 1.5, inf nan -> inf, nan -inf -> -inf], right: [nan nan], digest: 143-191fa5-5e6b48-202-61da25}
      float32: {fails: 160, wrong: [nan 1.5 -> 1.5, 0x00000002 -nan -> 0, -nan -3 -> -3, 0xbff588b4 nan -> 0xbff588b4], right: [nan nan, -snan -snan], digest: 771-0b23eb-2b876e-202-6b5c84}
  - op: minimum
    row: all.nan
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 16, wrong: [nan 1.5 -> 1.5, 1.5 -nan -> 1.5, inf nan -> inf, nan -inf -> -inf], right: [nan nan], digest: 145-85cf71-5e6b48-202-61da25}
      float32: {fails: 160, wrong: [nan 1.5 -> 1.5, 0x00000002 -nan -> 0, -nan -3 -> -3, 0xbff588b4 nan -> 0xbff588b4], right: [nan nan, -snan -snan], digest: 771-2eda51-2b876e-202-6b5c84}
  - op: relu
    row: all.nan
    tried: [body, alone, tail, scalar, literal]
    pins:
      float16: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fff -> 0, 0xfdff -> 0], digest: 39-e31149-bba802-202-2790bf}

- reason: A result of -0 comes out as +0.
  entries:
  - op: negative
    row: floats.zero
    tried: [body, alone, tail, scalar, literal]
    pins:
      float32: {fails: 4, wrong: [0 -> 0, 0x00000001 -> 0, 0x007fffff -> 0, 0x00000002 -> 0], right: ['-0', '0x80000002'], ulps: 0, digest: 459-ab44fa-1c15bc-202-b65a1c}
  - op: sin
    row: floats.zero
    pins:
      float32: {fails: 4, wrong: [-0 -> 0, 0x807fffff -> 0, 0x80000001 -> 0, 0x80000002 -> 0], right: ['0', '0x00000002'], ulps: 0, digest: 6556-cd94b0-1965ec-bf6-56386e}

- reason: A zero gives NaN.
  op: rsqrt
  row: floats.zero
  pins:
    float32: {fails: 6, wrong: [0 -> nan, -0 -> nan, 0x007fffff -> nan, 0x80000001 -> nan], digest: 6550-a15a9a-635206-bf6-0b8fc5}

- reason: It is x times an estimate of 1 / sqrt(x), so infinity gives NaN (https://github.com/google/XNNPACK/issues/10399).
  op: sqrt
  row: floats.inf
  pins:
    float16: {fails: 1, wrong: [inf -> nan], digest: 1624-776c4c-4106ad-bf6-4106ad}
    float32: {fails: 1, wrong: [inf -> nan], digest: 6550-a15a9a-bbf753-bf6-bbf753}

- reason: In float16, a negative number gives -0, and -0 gives NaN.
  entries:
  - op: sqrt
    row: floats.negative
    pins:
      float16: {fails: 804, wrong: [-1 -> -0, 0xb835 -> -0, -10.2578125 -> -0, -32544 -> -0], right: [-inf], digest: 1624-776c4c-a35d52-bf6-37da4d}
  - op: sqrt
    row: floats.zero
    pins:
      float16: {fails: 1, wrong: [-0 -> nan], right: ['0'], digest: 1624-776c4c-2ce738-bf6-2ce738}
