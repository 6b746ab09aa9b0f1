# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: rten
tried: [body, alone, tail, scalar, defaults, lengths, mixed, empty, long]
deviations:
- reason: A step of Rust's formula overflows, so the largest inputs give infinity.
  entries:
  - op: acosh
    row: floats.inexact_wide
    tried: [body]
    pins:
      float32: {fails: 3, wrong: [0x7f7ffffe -> inf, 0x7f7fffff -> inf, 0x7f000000 -> inf], right: ['2', '0x7eeb3522'], only: [0x7f000000 0x7f7ffffe 0x7f7fffff], ulps: 1000000, digest: 6550-a15a9a-330357-0cd-1e434a}
  - op: asinh
    row: floats.inexact_wide
    tried: [body]
    pins:
      float32: {fails: 5, wrong: [0x7f7ffffe -> inf, 0xff7ffffe -> -inf, 0x7f7fffff -> inf, 0x7f000000 -> inf], right: ['1', '0xfeeb94eb'], only: [0x7f000000 0x7f7ffffe 0x7f7fffff 0xff7ffffe 0xff7fffff], ulps: 1000000, digest: 6552-3f8218-b7e43f-0cd-1981bc}

- reason: Of tied elements it gives the last, where ONNX says the first.
  entries:
  - op: argmax
    row: all.first
    from: [float32]
    to: [int64]
  - op: argmax
    row: all.first
    pins:
      float32 -> int64: {fails: 1061, wrong: [(0*3) -> 2, (1.5*21 0x7f7fffff 1.5*18 0x7f7fffff) -> 40, (1.5*51 0x7f7fffff 1.5*47 0x7f7fffff) -> 99, (1.5*131355 0xff7fffff 1.5) -> 131356], right: [(0), (1.5*258 0x7f7fffff)], ulps: 131356}
      int32 -> int64: {fails: 1033, wrong: [(0*3) -> 2, (-2147483648 3*44) -> 44, (3*101 -2147483648) -> 100, (3*131355 -2147483648 3) -> 131356], right: [(0), (3*258 2147483647)], ulps: 131356, digest: 254-f185cd-6a30fa-436-eeb4ea}
  - op: argmin
    row: all.first
    from: [float32]
    to: [int64]
  - op: argmin
    row: all.first
    pins:
      float32 -> int64: {fails: 1061, wrong: [(0*3) -> 2, (1.5*21 0x7f7fffff 1.5*18 0x7f7fffff) -> 39, (1.5*51 0x7f7fffff 1.5*47 0x7f7fffff) -> 98, (1.5*131355 0x7f7fffff 1.5) -> 131356], right: [(0), (1.5*258 0xff7fffff)], ulps: 131356}
      int32 -> int64: {fails: 1033, wrong: [(0*3) -> 2, (3*23 -2147483648 3*20 -2147483648) -> 44, (3*100 2147483647 3) -> 101, (3*131355 2147483647 3) -> 131356], right: [(0), (3*258 -2147483648)], ulps: 131356, digest: 254-986b29-0b44b6-436-f27eda}

- reason: Close to -1 the result loses accuracy, down to about one digit.
  op: atanh
  row: floats.inexact_wide
  tried: [body]
  pins:
    float32: {fails: 4, wrong: [0xbf7fffff -> 0xc1051592, 0xbf7e3a95 -> 0xc0353941, 0xbf7f0d23 -> 0xc0494080, 0xbf7fdeb4 -> 0xc08471e3], right: ['0x00800000', '0xbf7e8ac7'], only: [0xbf7e3a95 0xbf7f0d23 0xbf7fdeb4 0xbf7fffff], ulps: 363409, digest: 6550-a15a9a-2fc2ac-0cd-71a477}

- reason: A cast to bool is a cast to int32, so NaN and every value between -1 and 1 give false.
  entries:
  - op: cast
    row: to_bool.nan
    pins:
      float32 -> bool: {fails: 8, wrong: [nan -> false, snan -> false, 0x7fffffff -> false, 0xffbfffff -> false], ulps: 1, digest: 447-ce0d14-7a9b07-436-1df1d5}
  - op: cast
    row: to_bool.other
    pins:
      float32 -> bool: {fails: 184, wrong: [0x00800000 -> false, 0x9aed5503 -> false, 0x3da1d8e6 -> false, 0xbf7cb76a -> false], right: [inf, '0xfed3a261'], ulps: 1, digest: 447-ce0d14-d71e28-436-f2dce8}
  - op: cast_like
    row: cast.to_bool.nan
    tried: [body]
    pins:
      float32,bool -> bool: {fails: 5, wrong: [nan true -> false, -nan true -> false, 0x7fffffff true -> false, nan false -> false], ulps: 1, digest: 59-7233bd-9e148e-0cd-56da7b}
  - op: cast_like
    row: cast.to_bool.other
    tried: [body]
    pins:
      float32,bool -> bool: {fails: 13, wrong: [0x00000001 true -> false, 0xbf11d3b9 true -> false, 0x177219d3 true -> false, 0xab73738f false -> false], right: [inf true, 0xbff588b4 false], ulps: 1, digest: 59-7233bd-aacece-0cd-f17e94}

- reason: A divisor of one element becomes a multiplication by its reciprocal, which rounds twice and can overflow.
  entries:
  - op: divide
    row: floats.exact
    forms: [alone, scalar]
    pins:
      float32: {fails: 20, wrong: [0x00000002 0x00000002 -> inf, 0xff7fffff 0x7f7fffff -> 0xbf7fffff, 0x80000001 0x00000002 -> -inf, 0x80000001 0x80000001 -> inf], right: [3 1.5, 0x00000001 -1], ulps: 1000000}
  - op: divide
    row: floats.inexact
    forms: [alone, scalar, lengths, long]
    pins:
      float32: {fails: 30, wrong: [0x7f7ffffe 1.5 -> 0x7f2aaaaa, 1.5 0xbf800001 -> 0xbfbffffe, 1.5 0x80300001 -> 0xff7ffffa, 0x80000002 0x80000003 -> inf], right: [1 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000}
  - op: divide
    row: floats.zero
    forms: [alone, scalar]
    pins:
      float32: {fails: 8, wrong: [0 0x00000002 -> nan, -0 0x00000002 -> nan, 0 0x80000001 -> nan, -0 0x00000001 -> nan], right: [0 1.5, -0 0xbff588b4]}

- reason: A tensor of zeros gets a scale of 0, where the text of ONNX 1.24.0 gives 1.
  op: dynamic_quantize_linear
  row: scale.finite
  tried: [body, alone, tail, scalar, defaults, lengths, mixed, empty, long, outer, tiles]
  pins:
    float32 result=scale: {fails: 4, wrong: [0 0 0 -> 0, 0 -0 0 -> 0, -0 -0 0 -> 0, -0 -0 -0 -> 0], right: [0 0 1.5, 0xc04e7731 0xc04e7731 0x408cf772], ulps: 1000000}

- reason: With one scale for the tensor, a quotient past the range of int32 gives 0 in uint8, not 255.
  entries:
  - op: dynamic_quantize_linear
    row: y.finite
    tried: [body, alone, tail, scalar, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      float32 -> uint8 result=y: {fails: 5, wrong: [0x007fffff 0x80000001 0x007fffff -> 0, 0x007fffff 0 0x007fffff -> 0, 0x007fffff 0x00000001 0x007fffff -> 0, 0x00800000 0 0x00800000 -> 0], right: [0 0 1.5, 0xc04e7731 0xc04e7731 0x408cf772], ulps: 255}
  - op: quantize
    row: by_reciprocal.pos_inf
    forms: [scalar, lengths, long]
    pins:
      float32,float32,uint8 -> uint8: {fails: 12, wrong: [inf 1.5 0 -> 0, 1.5 0x00000001 3 -> 0, 0xf2a4d27b 0x8b529b4a 26 -> 0, 1.5 0x00300000 3 -> 0], ulps: 255}
  - op: quantize
    row: by_reciprocal.too_high
    forms: [scalar]
    pins:
      float32,float32,uint8 -> uint8: {fails: 9, wrong: [0x7f7fffff 1.5 3 -> 0, 1.5 0x00800000 3 -> 0, 0xd5e34124 0xa02f34a6 17 -> 0, 1.5 0x00300001 3 -> 0], right: [1.5 1.5 255, 128 1 129], ulps: 255}

- reason: MIN % -1 panics, as Rust's operator does.
  entries:
  - op: fmod
    row: integers.min_by_minus_one
    kind: crash
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 323-16f204-a9d6cc-436-a9d6cc}
  - op: remainder
    row: integers.min_by_minus_one
    kind: crash
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 322-0f2ac6-a9d6cc-436-a9d6cc}

- reason: A NaN is lost at some lengths and positions, such as the first of nine elements.
  entries:
  - op: reduce_max
    row: all.nan
    from: [float32]
  - op: reduce_max
    row: all.nan
    pins:
      float32: {fails: 359, wrong: [(nan 1.5*18) -> 1.5, (nan 1.5*73) -> 1.5, (1.5*14 nan 1.5*112) -> 1.5, (1.5*65679 nan 1.5*65677) -> 1.5], right: [(nan), (1.5*258 nan)]}
  - op: reduce_min
    row: all.nan
    from: [float32]
  - op: reduce_min
    row: all.nan
    pins:
      float32: {fails: 359, wrong: [(nan 1.5*18) -> 1.5, (nan 1.5*73) -> 1.5, (1.5*14 nan 1.5*112) -> 1.5, (1.5*65679 nan 1.5*65677) -> 1.5], right: [(nan), (1.5*258 nan)]}

- reason: A float zero gives 1 or -1, as Rust's signum does.
  op: sign
  row: all.zero
  pins:
    float32: {fails: 2, wrong: [0 -> 1, -0 -> -1], ulps: 1000000, digest: 47-b3aa40-34042c-436-34042c}

- reason: exp(x) overflows on the way, so a large x gives infinity.
  op: softplus
  row: floats.inexact_wide
  pins:
    float32: {fails: 371, wrong: [0x7f7ffffe -> inf, 0x42e8429c -> inf, 0x455ccc54 -> inf, 0x7eeb3522 -> inf], right: ['0', '0xfeeb94eb'], ulps: 1000000}

- reason: +0 gives -0.
  op: tanh
  row: floats.zero
  pins:
    float32: {fails: 1, wrong: [0 -> -0], right: ['-0'], ulps: 0, digest: 6552-3f8218-772e33-436-772e33}

- reason: MIN / -1 panics, as Rust's operator does.
  op: trunc_divide
  row: integers.overflow
  kind: crash
  pins:
    int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-a9d6cc-436-a9d6cc}
