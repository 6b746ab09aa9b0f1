# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: jax
tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long]
deviations:
- reason: Constant folding does not flush subnormals.
  entries:
  - op: abs+sqrt
    row: floats.nonzero
    forms: [constant]
    pins:
      float32: {fails: 6, wrong: [0x00000001 -> 0x1a3504f3, 0x007fffff -> 0x1fffffff, 0x80000001 -> 0x1a3504f3, 0x80000002 -> 0x1a800000], right: ['1', '0xc0c90fdb'], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 98-fca9ca-4f53cd-fc3-b3c654}
  - op: add
    row: floats.neg_zeros
    forms: [constant]
    pins:
      bfloat16: {fails: 2, wrong: [0x8001 0x8001 -> 0x8002, 0x8001 0x807f -> 0x8080], right: [-0 -0], ulps: 128, digest: 189-93c338-4f53cd-fc3-e87be0}
      float32: {fails: 7, wrong: [0x80000002 0x80000002 -> 0x80000004, -0 0x80000002 -> 0x80000002, 0x80000001 0x807fffff -> 0x80800000, -0 0x80000001 -> 0x80000001], right: [-0 -0], ulps: 1000000, digest: 884-c67a08-4f53cd-fc3-9ade24}
      float64: {fails: 2, wrong: [-5e-324 -5e-324 -> -1e-323, -5e-324 0x800fffffffffffff -> 0x8010000000000000], right: [-0 -0], ulps: 1000000, digest: 195-18863f-4f53cd-fc3-74e1e3}
  - op: cast
    row: to_bool.zero
    forms: [constant]
    pins:
      float32 -> bool: {fails: 4, wrong: [0x00000001 -> true, 0x007fffff -> true, 0x807fffff -> true, 0x80000001 -> true], right: ['0', '-0'], ulps: 1, digest: 447-ce0d14-4f53cd-fc3-7e85ea}
      float64 -> bool: {fails: 4, wrong: [5e-324 -> true, 0x000fffffffffffff -> true, 0x800fffffffffffff -> true, -5e-324 -> true], right: ['0', '-0'], ulps: 1, digest: 39-bae4a1-4f53cd-fc3-87366d}
  - op: divide
    row: floats.by_zero
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [1.5 0x007f -> 0x7ec2], right: [1.5 0, 1.5 0x8001], ulps: 190, digest: 164-38b111-4f53cd-fc3-2c6cb9}
      float32: {fails: 4, wrong: [1.5 0x007fffff -> 0x7ec00002, 1.5 0x807fffff -> 0xfec00002, 1.5 0x00300001 -> 0x7f7ffffb, 1.5 0x80300001 -> 0xff7ffffb], right: [1.5 0, 1.5 0x802fffff], only: ['1.5'], ulps: 1000000, digest: 843-4f4f10-4f53cd-fc3-65437c}
      float64: {fails: 1, wrong: [1.5 0x000fffffffffffff -> 0x7fd8000000000002], right: [1.5 0, 1.5 -5e-324], ulps: 1000000, digest: 170-0d2067-4f53cd-fc3-de9862}
  - op: divide
    row: floats.indeterminate
    forms: [constant]
    pins:
      bfloat16: {fails: 4, wrong: [0 0x007f -> 0, 0x0001 0x007f -> 0x3c01, 0 0x807f -> -0, 0x0001 0x807f -> 0xbc01], right: [0 0, -inf -inf], digest: 164-38b111-4f53cd-fc3-0e6e60}
      float32: {fails: 16, wrong: [0x00000002 0x00000002 -> 1, 0x80000002 0x80000002 -> 1, -0 0x00000002 -> -0, 0x00000001 0x807fffff -> 0xb4000001], right: [0 0, -inf -inf], digest: 843-4f4f10-4f53cd-fc3-b7b0ed}
      float64: {fails: 4, wrong: [0 0x000fffffffffffff -> 0, 5e-324 0x000fffffffffffff -> 0x3cb0000000000001, 0 0x800fffffffffffff -> -0, 5e-324 0x800fffffffffffff -> 0xbcb0000000000001], right: [0 0, -inf -inf], digest: 170-0d2067-4f53cd-fc3-b88df7}
  - op: equal
    row: all.equal
    forms: [constant]
    pins:
      float32 -> bool: {fails: 12, wrong: [0x00000002 0x80000002 -> false, 0x80000002 0x00000002 -> false, 0 0x80000002 -> false, 0x00000002 0x00000001 -> false], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-01664a}
      float64 -> bool: {fails: 2, wrong: [0 5e-324 -> false, 1e-323 5e-324 -> false], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], ulps: 1, digest: 85-52770d-4f53cd-fc3-849e68}
  - op: equal
    row: all.equal
    forms: [constant, literal]
    pins:
      bfloat16 -> bool: {fails: 2, wrong: [0 0x0001 -> false, 0x0002 0x0001 -> false], right: [0 0, 0.099609375 0.099609375], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-849e68}
  - op: erf
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 9, wrong: [0x0001 -> 0x0001, 0x807f -> 0x808f, 0x0072 -> 0x0081, 0x8071 -> 0x8080], right: ['0', '-0'], ulps: 143, digest: 1621-3c4d6d-4f53cd-fc3-61a80b}
      float32: {fails: 9, wrong: [0x00000001 -> 0x00000001, 0x807fffff -> 0x80906eb9, 0x00716fe3 -> 0x00800001, 0x80716fe2 -> 0x80800000], right: ['0', '-0'], ulps: 1000000, digest: 6555-7b9f99-4f53cd-fc3-9bebc2}
      float64: {fails: 9, wrong: [5e-324 -> 5e-324, 0x800fffffffffffff -> 0x80120dd750429b6c, 0x000e2dfc48da77b6 -> 0x0010000000000001, 0x800e2dfc48da77b5 -> 0x8010000000000000], right: ['0', '-0'], ulps: 1000000, digest: 1651-fe4b12-4f53cd-fc3-21b016}
  - op: exp
    row: floats.inexact
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [-87.5 -> 0x006d], right: ['1', '-60928'], only: ['-87.5'], ulps: 109, digest: 1620-ab284f-4f53cd-fc3-cc08d7}
  - op: exp
    row: floats.inexact_float64
    forms: [constant]
    pins:
      float64: {fails: 1, wrong: [-708.3964185322642 -> 0x000ffffffffffe7c], right: ['1', '-59783.62601169814'], only: ['-708.3964185322642'], ulps: 1000000, digest: 1654-a83635-4f53cd-fc3-e094a4}
  - op: exp
    row: floats.inexact_wide
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [0xc2aeac50 -> 0x007fffe6], right: ['1', '0xfeeb94eb'], only: ['0xc2aeac50'], ulps: 1000000, digest: 6558-cc55df-4f53cd-fc3-087f21}
  - op: exp2
    row: exp.floats.inexact
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16: {fails: 2, wrong: [-127.5 -> 0x0042, -126.5 -> 0x006d], right: ['1', '-60928'], only: [-126.5 -127.5], ulps: 109, digest: 1622-aacc36-4f53cd-fc3-81d94b}
  - op: exp2
    row: exp.floats.inexact_float64
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float64: {fails: 1, wrong: [0xc08ff00000000001 -> 0x000ffffffffffe7c], right: ['1', '-59783.62601169814'], only: ['0xc08ff00000000001'], ulps: 1000000, digest: 1654-bd2e55-4f53cd-fc3-a30aba}
  - op: exp2
    row: exp.floats.inexact_wide
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32: {fails: 1, wrong: [-126 -> 0x007fffe6], right: ['1', '0xfeeb94eb'], only: ['-126'], ulps: 1000000, digest: 6566-39171b-4f53cd-fc3-8b4a92}
  - op: gelu
    row: by_erf.zero
    forms: [constant]
    pins:
      bfloat16 approximate=none: {fails: 4, wrong: [0x007f -> 0x0040, 0x8002 -> 0x8001, 0x807f -> 0x8040, 0x8003 -> 0x8002], right: ['0', '0x8001'], ulps: 64, digest: 73-8ded10-4f53cd-fc3-108219}
      float32 approximate=none: {fails: 5, wrong: [0x007fffff -> 0x00400000, 0x807fffff -> 0x80400000, 0x00000002 -> 0x00000001, 0x80000003 -> 0x80000002], right: ['0', '0x80000001'], ulps: 1000000, digest: 1663-07f314-4f53cd-fc3-d42398}
      float64 approximate=none: {fails: 4, wrong: [0x000fffffffffffff -> 0x0008000000000000, -1e-323 -> -5e-324, 0x800fffffffffffff -> 0x8008000000000000, -1.5e-323 -> -1e-323], right: ['0', -5e-324], ulps: 1000000, digest: 73-43a03b-4f53cd-fc3-6a535e}
  - op: gelu
    row: by_tanh.zero
    forms: [constant]
    pins:
      bfloat16 approximate=tanh: {fails: 7, wrong: [0x007f -> 0x0040, 0x8051 -> 0x8028, 0x0002 -> 0x0001, 0x8003 -> 0x8002], right: ['0', '0x8001'], ulps: 64, digest: 1646-6449c7-4f53cd-fc3-6b9350}
      float32 approximate=tanh: {fails: 7, wrong: [0x007fffff -> 0x00400000, 0x8050364d -> 0x80281b26, 0x00000002 -> 0x00000001, 0x80000003 -> 0x80000002], right: ['0', '0x80000001'], ulps: 1000000, digest: 6586-428e8b-4f53cd-fc3-035c9a}
      float64 approximate=tanh: {fails: 7, wrong: [0x000fffffffffffff -> 0x0008000000000000, 0x800a06c98ffb1383 -> 0x80050364c7fd89c2, 1e-323 -> 5e-324, -1.5e-323 -> -1e-323], right: ['0', -5e-324], ulps: 1000000, digest: 1682-ee9c95-4f53cd-fc3-542000}
  - op: greater
    row: all.equal
    forms: [constant]
    pins:
      bfloat16 -> bool: {fails: 1, wrong: [0x0002 0x0001 -> true], right: [0 0, 0.099609375 0.099609375], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-304ebc}
      float32 -> bool: {fails: 6, wrong: [0x00000002 0x80000002 -> true, 0x00000002 0 -> true, 0 0x80000002 -> true, 0x00000002 0x00000001 -> true], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-226565}
      float64 -> bool: {fails: 1, wrong: [1e-323 5e-324 -> true], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], ulps: 1, digest: 85-52770d-4f53cd-fc3-304ebc}
  - op: greater_equal
    row: all.equal
    forms: [constant]
    pins:
      bfloat16 -> bool: {fails: 1, wrong: [0 0x0001 -> false], right: [0 0, 0.099609375 0.099609375], only: ['0'], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-400d7c}
      float32 -> bool: {fails: 6, wrong: [0x80000002 0x00000002 -> false, 0x80000002 0 -> false, 0 0x00000002 -> false, 0 0x00000001 -> false], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-15927f}
      float64 -> bool: {fails: 1, wrong: [0 5e-324 -> false], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], only: ['0'], ulps: 1, digest: 85-52770d-4f53cd-fc3-400d7c}
  - op: hypot
    row: floats.exact_zero
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32: {fails: 8, wrong: [0x00000002 0x00000002 -> 0x00000002, 0x00000002 0 -> 0x00000002, 0x80000002 0x00000002 -> 0x00000002, 0x80000002 -0 -> 0x00000002], right: [0 0x00000002, -0 -0], ulps: 2, digest: 1769-35f8a2-4f53cd-fc3-0869e9}
  - op: less
    row: all.equal
    forms: [constant]
    pins:
      bfloat16 -> bool: {fails: 1, wrong: [0 0x0001 -> true], right: [0 0, 0.099609375 0.099609375], only: ['0'], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-af72cc}
      float32 -> bool: {fails: 6, wrong: [0x80000002 0x00000002 -> true, 0x80000002 0 -> true, 0 0x00000002 -> true, 0 0x00000001 -> true], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-84ec05}
      float64 -> bool: {fails: 1, wrong: [0 5e-324 -> true], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], only: ['0'], ulps: 1, digest: 85-52770d-4f53cd-fc3-af72cc}
  - op: less_equal
    row: all.equal
    forms: [constant]
    pins:
      bfloat16 -> bool: {fails: 1, wrong: [0x0002 0x0001 -> false], right: [0 0, 0.099609375 0.099609375], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-40bce7}
      float32 -> bool: {fails: 6, wrong: [0x00000002 0x80000002 -> false, 0x00000002 0 -> false, 0 0x80000002 -> false, 0x00000002 0x00000001 -> false], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-fb4a41}
      float64 -> bool: {fails: 1, wrong: [1e-323 5e-324 -> false], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], ulps: 1, digest: 85-52770d-4f53cd-fc3-40bce7}
  - op: log
    row: floats.zero
    forms: [constant, lengths]
    pins:
      float32: {fails: 4, wrong: [0x00000001 -> 0xc2cff1b4, 0x007fffff -> 0xc2cff1b4, 0x807fffff -> nan, 0x80000001 -> nan], right: ['0', '-0'], digest: 6550-a15a9a-4f53cd-fc3-04430b}
  - op: log
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 4, wrong: [0x0001 -> -104, 0x007f -> -104, 0x807f -> nan, 0x8001 -> nan], right: ['0', '-0'], digest: 1616-47146b-4f53cd-fc3-2db25f}
  - op: log10
    row: floats.zero
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16: {fails: 4, wrong: [0x0001 -> -45, 0x007f -> -45, 0x807f -> nan, 0x8001 -> nan], right: ['0', '-0'], digest: 1616-47146b-4f53cd-fc3-347fff}
      float32: {fails: 4, wrong: [0x00000001 -> 0xc2349e35, 0x007fffff -> 0xc2349e35, 0x807fffff -> nan, 0x80000001 -> nan], right: ['0', '-0'], digest: 6550-a15a9a-4f53cd-fc3-016886}
  - op: log1p
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [0x0001 -> 0x0001, 0x007f -> 0x007f, 0x807f -> 0x807f, 0x0002 -> 0x0002], right: ['0', '-0'], ulps: 127, digest: 1617-814d7f-4f53cd-fc3-3e0625}
      float32: {fails: 5, wrong: [0x00000001 -> 0x00000001, 0x007fffff -> 0x007fffff, 0x807fffff -> 0x807fffff, 0x00000002 -> 0x00000002], right: ['0', '-0'], ulps: 1000000, digest: 6551-b63680-4f53cd-fc3-5658c1}
      float64: {fails: 5, wrong: [5e-324 -> 5e-324, 0x000fffffffffffff -> 0x000fffffffffffff, 0x800fffffffffffff -> 0x800fffffffffffff, 1e-323 -> 1e-323], right: ['0', '-0'], ulps: 1000000, digest: 1647-226cdd-4f53cd-fc3-c76a42}
  - op: log2
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 4, wrong: [0x0001 -> -150, 0x007f -> -150, 0x807f -> nan, 0x8001 -> nan], right: ['0', '-0'], digest: 1616-47146b-4f53cd-fc3-958bec}
      float32: {fails: 4, wrong: [0x00000001 -> -150, 0x007fffff -> -150, 0x807fffff -> nan, 0x80000001 -> nan], right: ['0', '-0'], digest: 6550-a15a9a-4f53cd-fc3-bce091}
  - op: maximum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      float32: {fails: 6, wrong: [0x00000002 0x80000002 -> 0x00000002, 0x00000002 -0 -> 0x00000002, -0 0x00000002 -> 0x00000002, -0 0x00000001 -> 0x00000001], right: [0x80000002 0, 0 0x80000001], ulps: 2, digest: 767-fa2267-4f53cd-fc3-a962d8}
  - op: maximum
    row: all.x_by_inf
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0x00000002 -inf -> 0x00000002, 0x80000002 -inf -> 0x80000002], right: [inf 1.5, 0xbff588b4 -inf], only: [0x00000002 0x80000002, -inf], ulps: 2, digest: 767-fa2267-4f53cd-fc3-915002}
  - op: maximum
    row: all.x_wins
    forms: [constant]
    pins:
      bfloat16: {fails: 3, wrong: [0 0x0001 -> 0x0001, 0x0001 0x0001 -> 0x0001, 0x0002 0x0001 -> 0x0002], right: [0x7f7f 1.5, 21.875 -3.78125], only: [0 0x0001 0x0002, '0x0001'], ulps: 2, digest: 143-8fdf3b-4f53cd-fc3-fd970f}
      float32: {fails: 20, wrong: [0x00000002 -1 -> 0x00000002, 0x00000002 0xff7fffff -> 0x00000002, 0x80000002 -0.5 -> 0x80000002, 0x00000001 0 -> 0x00000001], right: [2 1.5, 0x3f15d9b6 0xbc53780b], only: [0 0x00000001 0x00000002 0x80000002], ulps: 2, digest: 767-fa2267-4f53cd-fc3-7900da}
      float64: {fails: 3, wrong: [0 5e-324 -> 5e-324, 5e-324 5e-324 -> 5e-324, 1e-323 5e-324 -> 1e-323], right: [0x7fefffffffffffff 1.5, 21.973500021084728 -3.80758025973915], only: [0 5e-324 1e-323, 5e-324], ulps: 2, digest: 149-bed078-4f53cd-fc3-fd970f}
  - op: maximum
    row: all.y_by_inf
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [-inf 0x00000002 -> 0x00000002, -inf 0x80000002 -> 0x80000002], right: [-inf 1.5, 0xbff588b4 inf], only: [-inf, 0x00000002 0x80000002], ulps: 2, digest: 767-fa2267-4f53cd-fc3-6370b8}
  - op: maximum
    row: all.y_wins
    forms: [constant]
    pins:
      float32: {fails: 12, wrong: [-1 0x00000002 -> 0x00000002, -2 0x80000002 -> 0x80000002, -1.5 0x80000002 -> 0x80000002, 0xff7fffff 0x80000002 -> 0x80000002], right: [0 1.5, 0xc05a7708 0xbf9670a1], only: [-0.5 -1 -1.5 -2 -3 0xff7fffff, 0x00000002 0x80000002], ulps: 2, digest: 767-fa2267-4f53cd-fc3-dd3091}
  - op: minimum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      float32: {fails: 6, wrong: [0x00000002 0x80000002 -> 0x80000002, 0x80000002 0x00000002 -> 0x80000002, 0 0x80000002 -> 0x80000002, 0 0x80000001 -> 0x80000001], right: [0x00000002 -0, -0 0x00000001], ulps: 2, digest: 767-fa2267-4f53cd-fc3-f1b580}
  - op: minimum
    row: all.x_by_inf
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0x00000002 inf -> 0x00000002, 0x80000002 inf -> 0x80000002], right: [-inf 1.5, 0xbff588b4 inf], only: [0x00000002 0x80000002, inf], ulps: 2, digest: 767-fa2267-4f53cd-fc3-de0277}
  - op: minimum
    row: all.x_wins
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [0x0001 1.5 -> 0x0001, 0x8001 1.5 -> 0x8001, 0x007f 1.5 -> 0x007f, 0x0002 0x0001 -> 0x0001], right: [0 1.5, 0xbbff 0.48828125], only: [0x0001 0x0002 0x007f 0x8001, 0x0001 1.5], ulps: 127, digest: 145-0c0aab-4f53cd-fc3-5683bc}
      float32: {fails: 24, wrong: [0x00000001 1.5 -> 0x00000001, 0x00000002 1.5 -> 0x00000002, 0x80000002 0.5 -> 0x80000002, -0 0x80000001 -> 0x80000001], right: [0 1.5, 0xc05a7708 0xbf9670a1], ulps: 1000000, digest: 767-fa2267-4f53cd-fc3-9ca6d6}
      float64: {fails: 5, wrong: [5e-324 1.5 -> 5e-324, -5e-324 1.5 -> -5e-324, 0x000fffffffffffff 1.5 -> 0x000fffffffffffff, 1e-323 5e-324 -> 5e-324], right: [0 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [5e-324 1e-323 0x000fffffffffffff -5e-324, 5e-324 1.5], ulps: 1000000, digest: 151-e2ef41-4f53cd-fc3-705826}
  - op: minimum
    row: all.y_by_inf
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [inf 0x00000002 -> 0x00000002, inf 0x80000002 -> 0x80000002], right: [inf 1.5, 0xbff588b4 -inf], only: [inf, 0x00000002 0x80000002], ulps: 2, digest: 767-fa2267-4f53cd-fc3-017425}
  - op: minimum
    row: all.y_wins
    forms: [constant]
    pins:
      bfloat16: {fails: 3, wrong: [1.5 0x0001 -> 0x0001, 1.5 0x8001 -> 0x8001, 1.5 0x007f -> 0x007f], right: [0x7f7f 1.5, 21.875 -3.78125], only: ['1.5', 0x0001 0x007f 0x8001], ulps: 127, digest: 145-0c0aab-4f53cd-fc3-16a870}
      float32: {fails: 16, wrong: [1.5 0x00000001 -> 0x00000001, 1 0x80000002 -> 0x80000002, 1.5 0x00000002 -> 0x00000002, 0x7f7fffff 0x80000002 -> 0x80000002], right: [2 1.5, 0x3f15d9b6 0xbc53780b], only: [0.5 1 1.5 2 3 0x7f7fffff, 0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 767-fa2267-4f53cd-fc3-a6fe51}
      float64: {fails: 3, wrong: [1.5 5e-324 -> 5e-324, 1.5 -5e-324 -> -5e-324, 1.5 0x000fffffffffffff -> 0x000fffffffffffff], right: [0x7fefffffffffffff 1.5, 21.973500021084728 -3.80758025973915], only: ['1.5', 5e-324 0x000fffffffffffff -5e-324], ulps: 1000000, digest: 151-e2ef41-4f53cd-fc3-4d78cc}
  - op: multiply
    row: floats.inexact
    forms: [constant]
    pins:
      float64: {fails: 2, wrong: [0x001ffffffffffffe 0.5 -> 0x000fffffffffffff, 0x001fffffffffffff 0.5 -> 0x0010000000000000], right: [7.031817596764532 0.9237168691550852, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [0x001ffffffffffffe 0x001fffffffffffff, '0.5'], ulps: 1000000, digest: 191-7ebae8-4f53cd-fc3-9cde3e}
  - op: multiply
    row: floats.zero_times_inf
    forms: [constant]
    pins:
      float32: {fails: 8, wrong: [0x00000002 inf -> inf, 0x80000002 inf -> -inf, inf 0x00000002 -> inf, -inf 0x80000002 -> inf], right: [0 inf, -inf -0], digest: 866-7884e6-4f53cd-fc3-df7807}
  - op: not_equal
    row: all.equal
    forms: [constant]
    pins:
      float32 -> bool: {fails: 12, wrong: [0x00000002 0x80000002 -> true, 0x80000002 0x00000002 -> true, 0 0x80000002 -> true, 0x00000002 0x00000001 -> true], right: [1 1, 0xc0490fda 0xc0490fda], ulps: 1, digest: 632-899cf6-4f53cd-fc3-b86186}
      float64 -> bool: {fails: 2, wrong: [0 5e-324 -> true, 1e-323 5e-324 -> true], right: [0 0, 0x3fb9999999999999 0x3fb9999999999999], ulps: 1, digest: 85-52770d-4f53cd-fc3-326dec}
  - op: not_equal
    row: all.equal
    forms: [constant, literal]
    pins:
      bfloat16 -> bool: {fails: 2, wrong: [0 0x0001 -> true, 0x0002 0x0001 -> true], right: [0 0, 0.099609375 0.099609375], ulps: 1, digest: 79-fb0dc0-4f53cd-fc3-326dec}
  - op: reciprocal
    row: floats.inexact
    forms: [constant]
    pins:
      bfloat16: {fails: 7, wrong: [0x7f7e -> 0x0020, 0x7f7f -> 0x0020, 0x7f00 -> 0x0040, 0xfe81 -> 0x807f], right: ['3', '-124.5'], ulps: 127, digest: 141-f0a360-4f53cd-fc3-07318e}
      float32: {fails: 7, wrong: [0x7f7ffffe -> 0x00200000, 0x7f7fffff -> 0x00200000, 0x7f000000 -> 0x00400000, 0xfe800001 -> 0x807fffff], right: ['3', '0xfed3a261'], ulps: 1000000, digest: 467-01e786-4f53cd-fc3-be5b02}
      float64: {fails: 7, wrong: [0x7feffffffffffffe -> 0x0004000000000000, 0x7fefffffffffffff -> 0x0004000000000000, 0x7fe0000000000000 -> 0x0008000000000000, 0xffd0000000000001 -> 0x800fffffffffffff], right: ['3', '0xc05df5847458edd9'], ulps: 1000000, digest: 150-6193ba-4f53cd-fc3-a8af89}
  - op: reciprocal
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [0x007f -> 0x7e81, 0x807f -> 0xfe81, 0x0021 -> 0x7f78, 0x807e -> 0xfe82], right: ['0', '0x801f'], ulps: 255, digest: 141-f0a360-4f53cd-fc3-411946}
      float32: {fails: 6, wrong: [0x007fffff -> 0x7e800001, 0x807fffff -> 0xfe800001, 0x80200001 -> 0xff7ffff8, 0x007ffffe -> 0x7e800002], right: ['0', '0x801fffff'], ulps: 1000000, digest: 467-01e786-4f53cd-fc3-2f4a65}
      float64: {fails: 5, wrong: [0x000fffffffffffff -> 0x7fd0000000000001, 0x800fffffffffffff -> 0xffd0000000000001, 0x0004000000000001 -> 0x7feffffffffffff8, 0x800ffffffffffffe -> 0xffd0000000000002], right: ['0', '0x8003ffffffffffff'], ulps: 1000000, digest: 150-6193ba-4f53cd-fc3-fe10d5}
  - op: reduce_all
    row: all.zero
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32 -> bool: {fails: 5, wrong: [(0x00000001) -> true, (nan 0x00000002 nan) -> true, (nan 0x80000002 nan) -> true, (0x00000001*4) -> true], right: [(0), (0*256)], ulps: 1, digest: 688-e3a1e6-4f53cd-fc3-46590d}
      float64 -> bool: {fails: 2, wrong: [(5e-324) -> true, (5e-324*4) -> true], right: [(0), (0*256)], ulps: 1, digest: 187-21fdf9-4f53cd-fc3-9849f7}
  - op: reduce_any
    row: all.none
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32 -> bool: {fails: 88, wrong: [(0x00000001) -> true, (0*4 0x00000001 0*4) -> true, (0*5 0x00000001 0*29) -> true, (0*34 0x00000001) -> true], right: [(0), (0*256)], ulps: 1, digest: 688-e3a1e6-4f53cd-fc3-f02d05}
      float64 -> bool: {fails: 20, wrong: [(5e-324) -> true, (5e-324 0*3) -> true, (0 5e-324 0*7) -> true, (0*8 5e-324) -> true], right: [(0), (0*256)], ulps: 1, digest: 187-21fdf9-4f53cd-fc3-309b56}
  - op: relu
    row: all.other
    forms: [constant]
    pins:
      bfloat16: {fails: 2, wrong: [0x0001 -> 0x0001, 0x007f -> 0x007f], right: ['0', '7.03125'], ulps: 127, digest: 39-9fac45-4f53cd-fc3-76e127}
      float32: {fails: 2, wrong: [0x00000001 -> 0x00000001, 0x007fffff -> 0x007fffff], right: ['0', '0x5f800000'], only: [0x00000001 0x007fffff], ulps: 1000000, digest: 47-b3aa40-4f53cd-fc3-114065}
      float64: {fails: 2, wrong: [5e-324 -> 5e-324, 0x000fffffffffffff -> 0x000fffffffffffff], right: ['0', '0x43f0000000000000'], only: [5e-324 0x000fffffffffffff], ulps: 1000000, digest: 47-51ab22-4f53cd-fc3-4ecbda}
  - op: sigmoid
    row: floats.inexact
    forms: [constant]
    pins:
      bfloat16: {fails: 2, wrong: [-88.5 -> 0x0028, -87.5 -> 0x006d], right: ['1', '-60928'], only: [-87.5 -88.5], ulps: 109, digest: 1619-52e9bc-4f53cd-fc3-5e3827}
  - op: sigmoid
    row: floats.inexact_float64
    forms: [constant]
    pins:
      float64: {fails: 2, wrong: [-709.782712893384 -> 0x000400000000001b, -708.3964185322642 -> 0x000ffffffffffe7c], right: ['1', '-59783.62601169814'], only: [-708.3964185322642 -709.782712893384], ulps: 1000000, digest: 1656-da0fdb-4f53cd-fc3-d02c5c}
  - op: sigmoid
    row: floats.inexact_wide
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0xc2b17217 -> 0x00200010, 0xc2aeac50 -> 0x007fffe6], right: ['1', '0xfeeb94eb'], only: [0xc2aeac50 0xc2b17217], ulps: 1000000, digest: 6560-b4b38b-4f53cd-fc3-782f6a}
  - op: square
    row: floats.inexact
    forms: [constant]
    pins:
      bfloat16: {fails: 12, wrong: [0x1e01 -> 0x0001, 0x1e36 -> 0x0001, 0x9fff -> 0x007f, 0x9e5d -> 0x0001], right: ['255', '-124.5'], ulps: 127, digest: 154-15054c-4f53cd-fc3-9ca06e}
      float32: {fails: 12, wrong: [0x1a000001 -> 0x00000001, 0x1a3504f4 -> 0x00000001, 0x9fffffff -> 0x007fffff, 0x9a5db3d7 -> 0x00000001], right: ['16777215', '0xdeaecf97'], ulps: 1000000, digest: 477-8430e3-4f53cd-fc3-413216}
      float64: {fails: 14, wrong: [0x1e56a09e667f3bcd -> 5e-324, 0x1e60000000000001 -> 5e-324, 0x1fffffffffffffff -> 0x000fffffffffffff, 0x9e63988e1409212e -> 5e-324], right: ['9007199254740991', '0xc05df5847458edd9'], ulps: 1000000, digest: 163-471f8c-4f53cd-fc3-99f447}
  - op: subtract
    row: floats.exact
    forms: [constant]
    pins:
      bfloat16: {fails: 4, wrong: [0x00fe 0x007f -> 0x007f, 0x00ff 0x007f -> 0x0080, 0x80ff 0x807f -> 0x8080, 0x80fe 0x807f -> 0x807f], right: [0 1.5, -2.953125 -6.1875], only: [0x00fe 0x00ff 0x80fe 0x80ff, 0x007f 0x807f], ulps: 127, digest: 180-4e32cf-4f53cd-fc3-7b8bc8}
      float32: {fails: 4, wrong: [0x00fffffe 0x007fffff -> 0x007fffff, 0x00ffffff 0x007fffff -> 0x00800000, 0x80ffffff 0x807fffff -> 0x80800000, 0x80fffffe 0x807fffff -> 0x807fffff], right: [0 1.5, 0xc1500ad2 0xc18de2be], only: [0x00fffffe 0x00ffffff 0x80fffffe 0x80ffffff, 0x007fffff 0x807fffff], ulps: 1000000, digest: 868-7b0a78-4f53cd-fc3-ac1c46}
      float64: {fails: 4, wrong: [0x001ffffffffffffe 0x000fffffffffffff -> 0x000fffffffffffff, 0x001fffffffffffff 0x000fffffffffffff -> 0x0010000000000000, 0x801fffffffffffff 0x800fffffffffffff -> 0x8010000000000000, 0x801ffffffffffffe 0x800fffffffffffff -> 0x800fffffffffffff], right: [0 1.5, -2.939496492434205 0xc018dbc9c0e7032e], only: [0x001ffffffffffffe 0x001fffffffffffff 0x801ffffffffffffe 0x801fffffffffffff, 0x000fffffffffffff 0x800fffffffffffff], ulps: 1000000, digest: 186-0500fb-4f53cd-fc3-2c94d2}
  - op: subtract
    row: floats.inexact
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0x00fffffe 0x00800000 -> 0x007ffffe, 0x80ffffff 0x80800000 -> 0x807fffff], right: [0x7f7ffffe 1.5, 0x3f15d9b6 0xbc53780b], only: [0x00fffffe 0x80ffffff, 0x00800000 0x80800000], ulps: 1000000, digest: 868-7b0a78-4f53cd-fc3-9cabf8}

- reason: x + 0 is rewritten to x, which keeps -0 and subnormals, and constant folding does not flush.
  entries:
  - op: add
    row: floats.exact_zero
    forms: [constant, literal]
    pins:
      bfloat16: {fails: 11, wrong: [0 -0 -> -0, 0 0x0001 -> 0x0001, 0 0x007f -> 0x007f, 0 0x807f -> 0x807f], right: [0 0, 0x0001 0x8001], ulps: 128, digest: 189-93c338-4f53cd-fc3-b95d06}
      float32: {fails: 20, wrong: [0x00000002 0x00000002 -> 0x00000004, 0 -0 -> -0, 0x00000001 0x00000001 -> 0x00000002, -0 0x00000001 -> 0x00000001], right: [1 -1, 0x40e00001 0xc0e00001], ulps: 1000000, digest: 884-c67a08-4f53cd-fc3-94b6ef}
      float64: {fails: 11, wrong: [0 -0 -> -0, 0 5e-324 -> 5e-324, 0 0x000fffffffffffff -> 0x000fffffffffffff, 0 0x800fffffffffffff -> 0x800fffffffffffff], right: [0 0, 5e-324 -5e-324], ulps: 1000000, digest: 195-18863f-4f53cd-fc3-624623}
  - op: add
    row: floats.exact_zero
    forms: [literal]
    pins:
      float16: {fails: 2, wrong: [0 -0 -> -0, -0 0 -> -0], right: [0 0, 0x0001 0x8001], ulps: 0, digest: 187-359bcb-4f53cd-fc3-80de0f}

- reason: 6, the largest value, is taken for infinity and gives the largest integer.
  op: cast
  row: float_to_int.in_range
  pins:
    float4_e2m1fn -> int16: {fails: 2, wrong: [6 -> 32767, -6 -> -32768], right: ['0', '-4'], ulps: 32762, digest: 16-355929-8ecec1-fc3-8ecec1}
    float4_e2m1fn -> int32: {fails: 2, wrong: [6 -> 2147483647, -6 -> -2147483648], right: ['0', '-4'], ulps: 1000000, digest: 16-355929-15856a-fc3-15856a}
    float4_e2m1fn -> int4: {fails: 2, wrong: [6 -> 7, -6 -> -8], right: ['0', '-4'], ulps: 2, digest: 16-355929-d9770c-fc3-d9770c}
    float4_e2m1fn -> int64: {fails: 2, wrong: [6 -> 0x7fffffffffffffff, -6 -> 0x8000000000000000], right: ['0', '-4'], ulps: 1000000, digest: 16-355929-c24819-fc3-c24819}
    float4_e2m1fn -> int8: {fails: 2, wrong: [6 -> 127, -6 -> -128], right: ['0', '-4'], ulps: 122, digest: 16-355929-f0322d-fc3-f0322d}
    float4_e2m1fn -> uint16: {fails: 1, wrong: [6 -> 65535], right: ['0', '-0.5'], only: ['6'], ulps: 65529, digest: 16-355929-effd32-fc3-effd32}
    float4_e2m1fn -> uint32: {fails: 1, wrong: [6 -> 4294967295], right: ['0', '-0.5'], only: ['6'], ulps: 1000000, digest: 16-355929-c62a3d-fc3-c62a3d}
    float4_e2m1fn -> uint4: {fails: 1, wrong: [6 -> 15], right: ['0', '-0.5'], only: ['6'], ulps: 9, digest: 16-355929-da5eaa-fc3-da5eaa}
    float4_e2m1fn -> uint64: {fails: 1, wrong: [6 -> 0xffffffffffffffff], right: ['0', '-0.5'], only: ['6'], ulps: 1000000, digest: 16-355929-40af45-fc3-40af45}
    float4_e2m1fn -> uint8: {fails: 1, wrong: [6 -> 255], right: ['0', '-0.5'], only: ['6'], ulps: 249, digest: 16-355929-96ad0d-fc3-96ad0d}

- reason: Constant folding treats zero, NaN and negative numbers in float8_e8m0fnu otherwise than the kernel.
  entries:
  - op: cast
    row: to_float.below_zero
    forms: [constant]
    pins:
      float4_e2m1fn -> float8_e8m0fnu: {fails: 6, wrong: [-0.5 -> 0xfe, -1.5 -> 2, -3 -> 4, -6 -> 8], right: ['-1'], digest: 16-355929-4f53cd-fc3-4339e0}
      float8_e4m3b11fnuz -> float8_e8m0fnu: {fails: 10, wrong: [-28 -> 32, -3 -> 4, 0x87 -> 0xf5, -4 -> 4], right: ['-1', '-0.9375'], digest: 40-c411be-4f53cd-fc3-0ab964}
      float8_e4m3fn -> float8_e8m0fnu: {fails: 10, wrong: [-416 -> 512, -3 -> 4, -0.013671875 -> 0xf9, -4 -> 4], right: ['-1', '-0.9375'], digest: 41-1c60e6-4f53cd-fc3-f8f217}
      float8_e4m3fnuz -> float8_e8m0fnu: {fails: 10, wrong: [-224 -> 256, -3 -> 4, 0x87 -> 0xf8, -4 -> 4], right: ['-1', '-0.9375'], digest: 40-35980a-4f53cd-fc3-0179aa}
      float8_e5m2fnuz -> float8_e8m0fnu: {fails: 10, wrong: [-49152 -> 65536, -3 -> 4, 0x83 -> 0xf0, -4 -> 4], right: ['-1', '-0.875'], digest: 35-d03682-4f53cd-fc3-ae2ef1}
      int16 -> float8_e8m0fnu: {fails: 10, wrong: [-14 -> 16, -3 -> 4, -32767 -> 32768, -266 -> 256], right: ['-1'], digest: 34-688a4b-4f53cd-fc3-c6ec2a}
      int2 -> float8_e8m0fnu: {fails: 1, wrong: [-2 -> 2], right: ['-1'], digest: 4-461b5d-4f53cd-fc3-2c8749}
      int32 -> float8_e8m0fnu: {fails: 19, wrong: [-30 -> 32, -2147483647 -> 2147483648, -32769 -> 32768, -4 -> 4], right: ['-1'], digest: 62-83d6b3-4f53cd-fc3-c0dcd0}
      int4 -> float8_e8m0fnu: {fails: 7, wrong: [-8 -> 8, -6 -> 8, -4 -> 4, -2 -> 2], right: ['-1'], digest: 16-355929-4f53cd-fc3-5c7807}
      int64 -> float8_e8m0fnu: {fails: 19, wrong: [-62 -> 64, 0x8000000000000001 -> 0xbe, -2049 -> 2048, -9007199254740993 -> 0xb4], right: ['-1'], digest: 70-a1fcc0-4f53cd-fc3-465dd6}
      int8 -> float8_e8m0fnu: {fails: 10, wrong: [-6 -> 8, -3 -> 4, -127 -> 128, -33 -> 32], right: ['-1'], digest: 32-b8c1bc-4f53cd-fc3-60732d}
  - op: cast
    row: to_float.nan
    forms: [constant]
    pins:
      float8_e8m0fnu -> bfloat16: {fails: 1, wrong: [nan -> inf], digest: 10-05aa4d-4f53cd-fc3-6baaf1}
      float8_e8m0fnu -> float16: {fails: 1, wrong: [nan -> inf], digest: 19-8d79ce-4f53cd-fc3-9b8624}
      float8_e8m0fnu -> float32: {fails: 1, wrong: [nan -> inf], digest: 256-58a80c-4f53cd-fc3-86892d}
      float8_e8m0fnu -> float64: {fails: 1, wrong: [nan -> inf], digest: 10-05aa4d-4f53cd-fc3-53538b}
      float8_e8m0fnu -> float8_e3m4: {fails: 1, wrong: [nan -> inf], digest: 18-42bf69-4f53cd-fc3-1f93c2}
      float8_e8m0fnu -> float8_e4m3: {fails: 1, wrong: [nan -> inf], digest: 19-c25aae-4f53cd-fc3-daf8fa}
      float8_e8m0fnu -> float8_e5m2: {fails: 1, wrong: [nan -> inf], digest: 18-5af7ec-4f53cd-fc3-628e9d}
  - op: cast
    row: to_float.underflow
    forms: [constant]
    pins:
      float64 -> float8_e8m0fnu: {fails: 5, wrong: [0x0010000000000000 -> 0x00, 0x37efffffffffffff -> 0x00, 0x37f0000000000000 -> 0x00, 0x37ffffffffffffff -> 0x00], digest: 62-190cec-4f53cd-fc3-c5bc01}
  - op: cast
    row: to_float.zero
    forms: [constant]
    pins:
      bool -> float8_e8m0fnu: {fails: 1, wrong: [false -> 0x00], digest: 2-cde8a4-4f53cd-fc3-b7f875}
      float4_e2m1fn -> float8_e8m0fnu: {fails: 2, wrong: [0 -> 0x00, -0 -> 0x00], digest: 16-355929-4f53cd-fc3-5731f0}
      float64 -> float8_e8m0fnu: {fails: 2, wrong: [5e-324 -> 0x00, 0x000fffffffffffff -> 0x00], right: ['0', -5e-324], digest: 62-190cec-4f53cd-fc3-e892c6}
      float8_e4m3b11fnuz -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 40-c411be-4f53cd-fc3-b7f875}
      float8_e4m3fn -> float8_e8m0fnu: {fails: 2, wrong: [0 -> 0x00, -0 -> 0x00], digest: 41-1c60e6-4f53cd-fc3-e3319b}
      float8_e4m3fnuz -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 40-35980a-4f53cd-fc3-b7f875}
      float8_e5m2fnuz -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 35-d03682-4f53cd-fc3-b7f875}
      int16 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 34-688a4b-4f53cd-fc3-b7f875}
      int2 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 4-461b5d-4f53cd-fc3-b7f875}
      int32 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 62-83d6b3-4f53cd-fc3-b7f875}
      int4 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 16-355929-4f53cd-fc3-b7f875}
      int64 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 70-a1fcc0-4f53cd-fc3-b7f875}
      int8 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 32-b8c1bc-4f53cd-fc3-b7f875}
      uint16 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 24-130a26-4f53cd-fc3-b7f875}
      uint2 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 4-461b5d-4f53cd-fc3-b7f875}
      uint32 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 45-ca9c5c-4f53cd-fc3-b7f875}
      uint4 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 16-355929-4f53cd-fc3-b7f875}
      uint64 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 53-27de1e-4f53cd-fc3-b7f875}
      uint8 -> float8_e8m0fnu: {fails: 1, wrong: [0 -> 0x00], digest: 22-65c625-4f53cd-fc3-b7f875}

- reason: Constant folding rounds a wide integer to bfloat16 once, where the kernel rounds twice.
  op: cast
  row: to_float.inexact
  forms: [constant]
  pins:
    int32 -> bfloat16: {fails: 4, wrong: [538968065 -> 541065216, -543162367 -> -541065216, 543162367 -> 541065216, -538968065 -> -541065216], right: ['257', '-511'], ulps: 1, digest: 76-62eb2b-4f53cd-fc3-ece862}
    int32 -> float8_e8m0fnu: {fails: 2, wrong: [805306367 -> 536870912, 1610612735 -> 1073741824], right: ['30', '1610612737'], only: [805306367 1610612735], ulps: 1, digest: 62-83d6b3-4f53cd-fc3-3c6502}
    int64 -> bfloat16: {fails: 2, wrong: [0x2020000000000001 -> 0x5e01, 0xdfa0000000000001 -> 0xde01], right: ['117974323', '0xdfa0000000000000'], only: [0x2020000000000001 0xdfa0000000000001], ulps: 1, digest: 73-d1d828-4f53cd-fc3-9bea61}
    int64 -> float8_e8m0fnu: {fails: 2, wrong: [0x2fffffffffffffff -> 0xbc, 0x5fffffffffffffff -> 0xbd], right: ['62', '0x6000000000000001'], only: [0x2fffffffffffffff 0x5fffffffffffffff], ulps: 1, digest: 70-a1fcc0-4f53cd-fc3-89b3ad}
    uint32 -> bfloat16: {fails: 2, wrong: [1077936129 -> 1082130432, 1086324735 -> 1082130432], right: ['7201', '511'], only: [1077936129 1086324735], ulps: 1, digest: 47-89a39e-4f53cd-fc3-821691}
    uint32 -> float8_e8m0fnu: {fails: 2, wrong: [1610612735 -> 1073741824, 3221225471 -> 2147483648], right: ['30', '3221225473'], only: [1610612735 3221225471], ulps: 1, digest: 45-ca9c5c-4f53cd-fc3-dcd2db}
    uint64 -> bfloat16: {fails: 1, wrong: [0x4040000000000001 -> 0x5e81], right: ['30926260848170', '0x4040000000000000'], only: ['0x4040000000000001'], ulps: 1, digest: 49-19d83c-4f53cd-fc3-43c441}
    uint64 -> float8_e8m0fnu: {fails: 2, wrong: [0x5fffffffffffffff -> 0xbd, 0xbfffffffffffffff -> 0xbe], right: ['62', '0xc000000000000001'], only: [0x5fffffffffffffff 0xbfffffffffffffff], ulps: 1, digest: 53-27de1e-4f53cd-fc3-a87c12}

- reason: A value just above 2^-127 rounds up to 2^-126.
  op: cast
  row: to_float.inexact
  pins:
    bfloat16 -> float8_e8m0fnu: {fails: 1, wrong: [0x0041 -> 0x01], right: ['3', '0x7ec1'], only: ['0x0041'], ulps: 1, digest: 58-88696b-217c03-fc3-217c03}
    float32 -> float8_e8m0fnu: {fails: 1, wrong: [0x00400001 -> 0x01], right: ['3', '0x7eefa6cd'], only: ['0x00400001'], ulps: 1, digest: 469-380e3a-50cb64-fc3-50cb64}
    float64 -> float8_e8m0fnu: {fails: 1, wrong: [0x3800000000000001 -> 0x01], right: ['3', '0x47d8000000000001'], only: ['0x3800000000000001'], ulps: 1, digest: 62-190cec-55ab16-fc3-55ab16}

- reason: A round trip through float64 is removed, and with it the flush.
  entries:
  - op: cast+cast
    row: to_float.zero
    from: [float32]
  - op: cast+cast
    row: to_float.zero
    pins:
      float32 via=float64: {fails: 8, wrong: [0x00000001 -> 0x00000001, 0x807fffff -> 0x807fffff, 0x00000002 -> 0x00000002, 0x00000003 -> 0x00000003], right: ['0', '-0'], ulps: 1000000, digest: 89-c436d7-ef7bc9-fc3-439497}

- reason: A subnormal is flushed only in some steps, so the root of 1e-45 is -5.6e-16.
  op: cbrt
  row: floats.zero
  tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
    tiles]
  pins:
    bfloat16: {fails: 4, wrong: [0x0001 -> 0xa621, 0x007f -> 0xa621, 0x807f -> 0xa621, 0x8001 -> 0xa621], right: ['0', '-0'], ulps: 9761, digest: 1616-47146b-3fb104-fc3-78d076}
    float32: {fails: 4, wrong: [0x00000001 -> 0xa6214518, 0x007fffff -> 0xa6214518, 0x807fffff -> 0xa6214518, 0x80000001 -> 0xa6214518], right: ['0', '-0'], ulps: 1000000, digest: 6550-a15a9a-0a55f7-fc3-c325c6}

- reason: Constant folding keeps -0.
  entries:
  - op: celu
    row: floats.not_negative
    forms: [constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16 alpha=-2.0: {fails: 2, wrong: [-0 -> -0, 0x807f -> -0], right: ['0', '0x0080'], only: [-0 0x807f], ulps: 0, digest: 55-47c316-4f53cd-fc3-2a683d}
      bfloat16 alpha=0.3: {fails: 2, wrong: [-0 -> -0, 0x807f -> -0], right: ['0', '0x0080'], only: [-0 0x807f], ulps: 0, digest: 56-32fd67-4f53cd-fc3-2a683d}
      bfloat16 alpha=1.0: {fails: 4, wrong: [-0 -> -0, 0x807f -> -0, 0x8001 -> -0, 0x8002 -> -0], right: ['0', '65024'], only: [-0 0x8001 0x8002 0x807f], ulps: 0, digest: 1620-15a15e-4f53cd-fc3-3a8808}
      float16 alpha=-2.0: {fails: 1, wrong: [-0 -> -0], right: ['0', '0x0001'], only: ['-0'], ulps: 0, digest: 57-c6d4dc-4f53cd-fc3-c1cd71}
      float16 alpha=0.3: {fails: 1, wrong: [-0 -> -0], right: ['0', '1'], only: ['-0'], ulps: 0, digest: 59-5b873c-4f53cd-fc3-c1cd71}
      float16 alpha=1.0: {fails: 1, wrong: [-0 -> -0], right: ['0', '30384'], only: ['-0'], ulps: 0, digest: 1627-12b5b9-4f53cd-fc3-c1cd71}
      float32 alpha=-2.0: {fails: 3, wrong: [-0 -> -0, 0x807fffff -> -0, 0x80000001 -> -0], right: ['0', '0x476db4de'], only: [-0 0x80000001 0x807fffff], ulps: 0, digest: 1652-a8fe96-4f53cd-fc3-18278e}
      float32 alpha=0.3: {fails: 4, wrong: [-0 -> -0, 0x807fffff -> -0, 0x80000001 -> -0, 0x80000002 -> -0], right: ['0', '0x476db4de'], only: [-0 0x80000001 0x80000002 0x807fffff], ulps: 0, digest: 1653-8c2f8e-4f53cd-fc3-0902f8}
      float32 alpha=1.0: {fails: 4, wrong: [-0 -> -0, 0x807fffff -> -0, 0x80000001 -> -0, 0x80000002 -> -0], right: ['0', '0x7eeb3522'], only: [-0 0x80000001 0x80000002 0x807fffff], ulps: 0, digest: 6554-765784-4f53cd-fc3-0902f8}
      float64 alpha=-2.0: {fails: 2, wrong: [-0 -> -0, 0x800fffffffffffff -> -0], right: ['0', '1'], only: [-0 0x800fffffffffffff], ulps: 0, digest: 60-fceadf-4f53cd-fc3-7c952c}
      float64 alpha=1.0: {fails: 4, wrong: [-0 -> -0, 0x800fffffffffffff -> -0, -5e-324 -> -0, -1e-323 -> -0], right: ['0', '62562.6633366139'], only: [-0 -5e-324 -1e-323 0x800fffffffffffff], ulps: 0, digest: 1650-6c44fb-4f53cd-fc3-c15882}
  - op: relu
    row: all.neg_zero
    forms: [constant]
    pins:
      bfloat16: {fails: 3, wrong: [-0 -> -0, 0x807f -> 0x807f, 0x8001 -> 0x8001], ulps: 127, digest: 39-9fac45-4f53cd-fc3-f9e5d5}
      float16: {fails: 1, wrong: [-0 -> -0], ulps: 0, digest: 39-e31149-4f53cd-fc3-c1cd71}
      float32: {fails: 3, wrong: [-0 -> -0, 0x807fffff -> 0x807fffff, 0x80000001 -> 0x80000001], ulps: 1000000, digest: 47-b3aa40-4f53cd-fc3-16a95e}
      float64: {fails: 3, wrong: [-0 -> -0, 0x800fffffffffffff -> 0x800fffffffffffff, -5e-324 -> -5e-324], ulps: 1000000, digest: 47-51ab22-4f53cd-fc3-b1a668}

- reason: Constant folding neither flushes subnormals nor ranks the two zeros.
  entries:
  - op: clip
    row: minimum.all.mixed_zeros
    forms: [constant]
    pins:
      bfloat16: {fails: 3, wrong: [-0 -0 0 -> 0, -0 -inf 0 -> 0, -inf -0 0 -> 0], right: [0 0 -0, -inf 0 -0], ulps: 0, digest: 296-c00a67-4f53cd-fc3-dc80d5}
      float16: {fails: 3, wrong: [-0 -0 0 -> 0, -0 -inf 0 -> 0, -inf -0 0 -> 0], right: [0 0 -0, -inf 0 -0], ulps: 0, digest: 296-71305e-4f53cd-fc3-243139}
      float32: {fails: 3, wrong: [-0 -0 0 -> 0, -0 -inf 0 -> 0, -inf -0 0 -> 0], right: [0 0 -0, -inf 0 -0], ulps: 0, digest: 495-87cc55-4f53cd-fc3-185da5}
      float64: {fails: 3, wrong: [-0 -0 0 -> 0, -0 -inf 0 -> 0, -inf -0 0 -> 0], right: [0 0 -0, -inf 0 -0], ulps: 0, digest: 305-55fecb-4f53cd-fc3-56c0be}
  - op: clip
    row: minimum.all.x_by_inf
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [0 -0 inf -> -0], right: [1.5 1.5 inf, -inf -inf -inf], ulps: 0, digest: 296-c00a67-4f53cd-fc3-6d85fa}
      float16: {fails: 1, wrong: [0 -0 inf -> -0], right: [1.5 1.5 inf, -inf -inf -inf], ulps: 0, digest: 296-71305e-4f53cd-fc3-c2d9de}
      float32: {fails: 1, wrong: [0 -0 inf -> -0], right: [1.5 1.5 inf, -inf -inf -inf], ulps: 0, digest: 495-87cc55-4f53cd-fc3-c66876}
      float64: {fails: 1, wrong: [0 -0 inf -> -0], right: [1.5 1.5 inf, -inf -inf -inf], ulps: 0, digest: 305-55fecb-4f53cd-fc3-1ed8cf}
  - op: clip
    row: minimum.all.x_wins
    forms: [constant]
    pins:
      bfloat16: {fails: 9, wrong: [0 0x0001 0x007f -> 0x007f, 0x0001 0x0001 0x007f -> 0x007f, 0x0002 0x0001 1.5 -> 0x0001, 0x0002 0x007f 0x0001 -> 0x0001], right: [0 1.5 1.5, -12.9375 -32.75 1.0078125], only: [0 0x0001 0x0002, 0x0001 0x007f, 0x0001 0x007f 1.5], ulps: 127, digest: 296-c00a67-4f53cd-fc3-fca90b}
      float32: {fails: 9, wrong: [0 0x00000001 0x007fffff -> 0x007fffff, 0x00000001 0x00000001 0x007fffff -> 0x007fffff, 0x00000002 0x00000001 1.5 -> 0x00000001, 0x00000002 0x007fffff 0x00000001 -> 0x00000001], right: [0 1.5 1.5, 0xc04e7731 0x3e8891cc 0x408cf772], only: [0 0x00000001 0x00000002, 0x00000001 0x007fffff, 0x00000001 0x007fffff 1.5], ulps: 1000000, digest: 495-87cc55-4f53cd-fc3-f1803c}
      float64: {fails: 9, wrong: [0 5e-324 0x000fffffffffffff -> 0x000fffffffffffff, 5e-324 5e-324 0x000fffffffffffff -> 0x000fffffffffffff, 1e-323 5e-324 1.5 -> 5e-324, 1e-323 0x000fffffffffffff 5e-324 -> 5e-324], right: [0 1.5 1.5, 0xc029cbc451ed30bf -32.73321042120255 1.004038261612575], only: [0 5e-324 1e-323, 5e-324 0x000fffffffffffff, 5e-324 0x000fffffffffffff 1.5], ulps: 1000000, digest: 305-55fecb-4f53cd-fc3-349efd}
  - op: clip
    row: minimum.all.y_wins
    forms: [constant]
    pins:
      bfloat16: {fails: 14, wrong: [1.5 1.5 0x0001 -> 0x0001, 1.5078125 1.5 0x007f -> 0x007f, 0x3dcb 0.099609375 0x007f -> 0x007f, 0x0002 1.5 0x0001 -> 0x0001], right: [0x7f7f 1.5 1.5, 15.25 -0.75390625 -25088], only: [any, 0.099609375 1.5 0x7e39, 0x0001 0x007f 0x8001], ulps: 127, digest: 296-c00a67-4f53cd-fc3-947599}
      float32: {fails: 15, wrong: [1.5 1.5 0x00000001 -> 0x00000001, 0x3fbfffff 1.5 0x007fffff -> 0x007fffff, 0x3dcccccb 0x3dcccccc 0x007fffff -> 0x007fffff, 0x00000002 1.5 0x00000001 -> 0x00000001], right: [2 1.5 1.5, 0x47144ad3 0xbf528ff5 0xc0ab9a6d], only: [any, 0x3dcccccc 1.5 0x7e3a2e8a, 0x00000001 0x007fffff 0x80000001 0x807fffff], ulps: 1000000, digest: 495-87cc55-4f53cd-fc3-a770c7}
      float64: {fails: 14, wrong: [1.5 1.5 5e-324 -> 5e-324, 1.5000000000000002 1.5 0x000fffffffffffff -> 0x000fffffffffffff, 0x3fb9999999999998 0x3fb9999999999999 0x000fffffffffffff -> 0x000fffffffffffff, 1e-323 1.5 5e-324 -> 5e-324], right: [0x7fefffffffffffff 1.5 1.5, 15.336693327499614 0xbfe824e689594f1d 0xc0d820ad952095e4], only: [any, 0x3fb9999999999999 1.5 0x7fc745d1745d1745, 5e-324 0x000fffffffffffff -5e-324], ulps: 1000000, digest: 305-55fecb-4f53cd-fc3-cb0077}

- reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.
  entries:
  - op: copysign
    row: floats.number
    forms: [number]
    pins:
      bfloat16: {fails: 3, wrong: [0x0001 1.5 -> 0, 0x8001 1.5 -> 0, 0x007f 1.5 -> 0], right: [0 1.5, 0xd95b 0x2163], only: [any, '1.5'], ulps: 127, digest: 65-970841-4f53cd-fc3-ca1d99}
      float32: {fails: 40, wrong: [0x00000001 1.5 -> 0, 0x00000002 -0.5 -> -0, 0x80000002 3 -> 0, 0x80000002 -inf -> -0], right: [0 1.5, 1.5 2147483648], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 614-b3efa6-4f53cd-fc3-2b92bf}
  - op: copysign
    row: floats.sign_of_nan
    forms: [number]
    pins:
      float32: {fails: 8, wrong: [0x00000002 nan -> 0, 0x00000002 snan -> 0, 0x80000002 nan -> 0, 0x80000002 -snan -> -0], right: [1.5 nan, 0xbff588b4 nan], only: [0x00000002 0x80000002], ulps: 2, digest: 614-b3efa6-4f53cd-fc3-3a23c5}
  - op: fmax
    row: where.all.first
    forms: [scalar, number, literal]
    pins:
      float32: {fails: 22, wrong: [0x00000002 -1 -> 0, 0x00000002 nan -> 0, 0x80000002 -1.5 -> -0, 0x80000002 -snan -> -0], right: [inf 1.5, 0x3f15d9b6 0xbc53780b], only: [0x00000002 0x80000002], ulps: 2, digest: 760-236d33-4f53cd-fc3-eda01e}
  - op: fmax
    row: where.all.second
    forms: [scalar, number]
    pins:
      bfloat16: {fails: 3, wrong: [0 0x0001 -> 0, 0x0001 0x0001 -> 0, 0x0002 0x0001 -> 0], right: [0 1.5, 0xbbff 0.48828125], only: [0 0x0001 0x0002, '0x0001'], ulps: 1, digest: 143-8fdf3b-4f53cd-fc3-ad0811}
      float32: {fails: 33, wrong: [-1 0x00000002 -> 0, 0x00000002 0x00000002 -> 0, -inf 0x80000002 -> -0, 0x00000002 0x00000001 -> 0], right: [0 1.5, 0xc05a7708 0xbf9670a1], only: [any, 0x00000001 0x00000002 0x80000002], ulps: 2, digest: 760-236d33-4f53cd-fc3-c0c585}
      float64: {fails: 3, wrong: [0 5e-324 -> 0, 5e-324 5e-324 -> 0, 1e-323 5e-324 -> 0], right: [0 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [0 5e-324 1e-323, 5e-324], ulps: 1, digest: 149-bed078-4f53cd-fc3-ad0811}
  - op: fmin
    row: where.all.first
    forms: [scalar, number]
    pins:
      bfloat16: {fails: 3, wrong: [0x0001 1.5 -> 0, 0x8001 1.5 -> -0, 0x007f 1.5 -> 0], right: [0 1.5, 0xbbff 0.48828125], only: [0x0001 0x007f 0x8001, '1.5'], ulps: 127, digest: 143-8fdf3b-4f53cd-fc3-783d61}
      float64: {fails: 3, wrong: [5e-324 1.5 -> 0, -5e-324 1.5 -> -0, 0x000fffffffffffff 1.5 -> 0], right: [0 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [5e-324 0x000fffffffffffff -5e-324, '1.5'], ulps: 1000000, digest: 149-bed078-4f53cd-fc3-be4264}
  - op: fmin
    row: where.all.first
    forms: [scalar, number, literal]
    pins:
      float32: {fails: 26, wrong: [0x00000001 1.5 -> 0, 0x00000002 0.5 -> 0, 0x80000002 2 -> -0, 0x80000002 -snan -> -0], right: [0 1.5, 0xc05a7708 0xbf9670a1], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 760-236d33-4f53cd-fc3-49b3dd}
  - op: fmin
    row: where.all.second
    forms: [scalar, number]
    pins:
      bfloat16: {fails: 6, wrong: [1.5 0x0001 -> 0, 1.5 0x8001 -> -0, 0 0x0001 -> 0, 0x0002 0x0001 -> 0], right: [inf 1.5, 21.875 -3.78125], only: [0 0x0001 0x0002 1.5, 0x0001 0x007f 0x8001], ulps: 127, digest: 143-8fdf3b-4f53cd-fc3-cfd25a}
      float32: {fails: 37, wrong: [1.5 0x00000001 -> 0, 0.5 0x00000002 -> 0, inf 0x00000002 -> 0, 0x00000002 0x00000001 -> 0], right: [inf 1.5, 0x3f15d9b6 0xbc53780b], only: [any, 0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 760-236d33-4f53cd-fc3-bd655b}
      float64: {fails: 6, wrong: [1.5 5e-324 -> 0, 1.5 -5e-324 -> -0, 0 5e-324 -> 0, 1e-323 5e-324 -> 0], right: [inf 1.5, 21.973500021084728 -3.80758025973915], only: [0 5e-324 1e-323 1.5, 5e-324 0x000fffffffffffff -5e-324], ulps: 1000000, digest: 149-bed078-4f53cd-fc3-426ac9}
  - op: fmod
    row: floats.by_inf
    forms: [number]
    pins:
      float32: {fails: 4, wrong: [0x00000002 inf -> 0, 0x00000002 -inf -> 0, 0x80000002 inf -> -0, 0x80000002 -inf -> -0], right: [1.5 inf, 0xbff588b4 -inf], only: [0x00000002 0x80000002], ulps: 2, digest: 818-03c1a7-4f53cd-fc3-2a2e97}
  - op: fmod
    row: floats.exact
    forms: [number, literal]
    pins:
      float32: {fails: 30, wrong: [0x00000001 1.5 -> 0, 0x00000002 -3 -> 0, 0x80000002 -2 -> -0, 0x00000001 -1 -> 0], right: [1 1.5, 0x3f15d9b6 0xbc53780b], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 818-03c1a7-4f53cd-fc3-148d88}
  - op: fmod
    row: floats.exact
    forms: [number]
    pins:
      bfloat16: {fails: 5, wrong: [0x0001 1.5 -> 0, 0x8001 1.5 -> -0, 0x007f 1.5 -> 0, 0x0002 1.5 -> 0], right: [1 1.5, 0xbbff 0.48828125], only: [0x0001 0x0002 0x007f 0x8001 0x8002, '1.5'], ulps: 127, digest: 157-d4bf15-4f53cd-fc3-938df0}
  - op: remainder
    row: floats.kept
    forms: [number, literal]
    pins:
      float32: {fails: 36, wrong: [0x00000001 1.5 -> 0, 0x00000002 -1.5 -> 0, 0x80000002 -3 -> -0, 0x80000001 0x80800000 -> -0], right: [0 1.5, 0xc05a7708 0xbf9670a1], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 846-1e60b4-4f53cd-fc3-4493f2}
  - op: remainder
    row: floats.kept
    forms: [number]
    pins:
      bfloat16: {fails: 4, wrong: [0x0001 1.5 -> 0, 0x8001 1.5 -> -0, 0x007f 1.5 -> 0, 0x0002 inf -> 0], right: [0 1.5, -0.431640625 -1.71875], only: [0x0001 0x0002 0x007f 0x8001, 1.5 inf], ulps: 127, digest: 162-befdcf-4f53cd-fc3-92c6dc}

- reason: The error of exp(x - log(2)) takes the last finite result to infinity.
  entries:
  - op: cosh
    row: floats.inexact_wide
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32: {fails: 2, wrong: [0x42b2d4fc -> inf, 0xc2b2d4fc -> inf], right: ['1', '0xc2b24862'], only: [0x42b2d4fc 0xc2b2d4fc], ulps: 20, digest: 6560-f18be1-ced8f0-fc3-ced8f0}
  - op: sinh
    row: floats.inexact_wide
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32: {fails: 2, wrong: [0x42b2d4fc -> inf, 0xc2b2d4fc -> -inf], right: ['1', '0xc2b24862'], only: [0x42b2d4fc 0xc2b2d4fc], ulps: 20, digest: 6560-f18be1-e413ff-fc3-e413ff}

- reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and may be flushed.
  entries:
  - op: divide
    row: floats.exact
    forms: [scalar, number]
    pins:
      float32: {fails: 7, wrong: [0x7f7fffff 0x7f7fffff -> 0, 0xff7fffff 0x7f7fffff -> -0, 1.5 0x7ec00000 -> 0, 0x3fc00001 0xfec00001 -> -0], right: [3 1.5, 0xbf7fffff -3], only: [1.5 0x3fc00001 0x7f7fffff 0xff7fffff], ulps: 1000000, digest: 843-4f4f10-4f53cd-fc3-884127}
  - op: divide
    row: floats.x_inf
    forms: [scalar, number]
    pins:
      float32: {fails: 4, wrong: [inf 0x7f7fffff -> nan, inf 0xff7fffff -> nan, -inf 0x7f7fffff -> nan, -inf 0xff7fffff -> nan], right: [inf 1.5, -inf 0xbff588b4], only: [any, 0x7f7fffff 0xff7fffff], digest: 843-4f4f10-4f53cd-fc3-ccdfe9}

- reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and may be flushed. Constant
    folding does not flush subnormals.
  entries:
  - op: divide
    row: floats.inexact
    forms: [scalar, number, constant]
    pins:
      float64: {fails: 10, wrong: [0xffefffffffffffff 1.5 -> 0xffe5555555555554, 1.5 0xffefffffffffffff -> 0x8006000000000000, 0xbffeb1167b367a9c -5.888980956235427 -> 0.3257328126409303, 0x7fd8000000000001 1.5 -> 0x7fd0000000000000], right: [1 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: [any, 1.5 2 0x7fefffffffffffff 0xbff7ed4d57b1e2ff -5.888980956235427 0xffefffffffffffff], ulps: 1000000, digest: 170-0d2067-4f53cd-fc3-7fe8f9}
  - op: divide
    row: floats.inexact
    forms: [scalar, number, constant, long]
    pins:
      float32: {fails: 51, wrong: [0x7f7ffffe 1.5 -> 0x7f2aaaaa, 1.5 0x7f000000 -> 0x00600000, -0.5 0x7f7fffff -> 0x80100000, 0x7f7ffffe 0xbf7fffff -> -inf], right: [1 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 843-4f4f10-4f53cd-fc3-614abe}
  - op: divide
    row: floats.inexact
    forms: [scalar, number]
    pins:
      float16: {fails: 5, wrong: [-65504 1.5 -> -43648, 65504 1.5 -> 43648, 0x0400 1.5 -> 0x02aa, 24592 1.5 -> 16384], right: [1 1.5, 2.4921875 -4.32421875], only: [0x0400 1.51171875 24592 65504 -65504, 1.5 0xbdfb], ulps: 1, digest: 160-ab937f-4f53cd-fc3-9f73c2}
  - op: divide
    row: floats.inexact
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [0x0080 1.5 -> 0x0055, 1.5 0xff7f -> 0x8030, 1.5 0x7f7f -> 0x0030, 0x00ff 2 -> 0x0080], right: [1 1.5, 0xbbff 0.48828125], only: [0x0080 0x00fe 0x00ff 1.5, 1.5 2 0x7f7f 0xff7f], ulps: 128, digest: 164-38b111-4f53cd-fc3-353d2a}

- reason: Constant folding does not flush subnormals, and nor does a rewrite such as x * 1 to x.
  entries:
  - op: divide
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 8, wrong: [0x0001 1.5 -> 0x0001, 0x007f 1.5 -> 0x0055, 0x0003 2 -> 0x0002, 0x0004 2 -> 0x0002], right: [0 1.5, 0x8001 2], ulps: 85, digest: 164-38b111-4f53cd-fc3-def900}
      float64: {fails: 8, wrong: [5e-324 1.5 -> 5e-324, 0x000fffffffffffff 1.5 -> 0x000aaaaaaaaaaaaa, 1.5e-323 2 -> 1e-323, 2e-323 2 -> 1e-323], right: [0 1.5, -5e-324 2], ulps: 1000000, digest: 170-0d2067-4f53cd-fc3-c02e26}
  - op: divide
    row: floats.zero
    forms: [constant, literal]
    pins:
      float32: {fails: 27, wrong: [0x00000001 1.5 -> 0x00000001, 0x00000002 3 -> 0x00000001, 0x80000002 -2 -> 0x00000001, 0x00000004 2 -> 0x00000002], right: [0 1.5, 0 0x80800000], ulps: 1000000, digest: 843-4f4f10-4f53cd-fc3-3285b0}
  - op: multiply
    row: floats.zero
    forms: [constant, literal]
    pins:
      bfloat16: {fails: 23, wrong: [0x0001 1.5 -> 0x0002, 0.99609375 0x0001 -> 0x0001, 0x0056 1.5 -> 0x0081, 1.5078125 0x0001 -> 0x0002], right: [0 1.5, 0x8001 0.5], ulps: 190, digest: 179-a41bab-4f53cd-fc3-8eb259}
      float32: {fails: 78, wrong: [0x00000001 1.5 -> 0x00000002, 0.5 0x80000002 -> 0x80000001, 0x80000002 0xff7fffff -> 0x357fffff, 0x3fc00001 0x00000001 -> 0x00000002], right: [0 1.5, 0.5 0x80000001], ulps: 1000000, digest: 866-7884e6-4f53cd-fc3-6fce00}
      float64: {fails: 20, wrong: [5e-324 1.5 -> 1e-323, 1e-323 0.5 -> 5e-324, -1e-323 0.5 -> -5e-324, 1.5000000000000002 5e-324 -> 1e-323], right: [0 1.5, -5e-324 0.5], ulps: 1000000, digest: 191-7ebae8-4f53cd-fc3-d52215}
  - op: subtract
    row: floats.exact_zero
    forms: [constant, literal]
    pins:
      bfloat16: {fails: 6, wrong: [0 0x0001 -> 0x8001, 0x0002 0x0001 -> 0x0001, 0x0003 0x0001 -> 0x0002, 0x8002 0x8001 -> 0x8001], right: [0 0, 0x8001 0x8001], ulps: 2, digest: 180-4e32cf-4f53cd-fc3-99997e}
      float32: {fails: 14, wrong: [0x00000002 0x80000002 -> 0x00000004, 0 0x00000002 -> 0x80000002, 0x00000002 0x00000001 -> 0x00000001, -0 0x80000001 -> 0x00000001], right: [1 1, 0xc0e00001 0xc0e00001], ulps: 4, digest: 868-7b0a78-4f53cd-fc3-1600b6}
      float64: {fails: 6, wrong: [0 5e-324 -> -5e-324, 1e-323 5e-324 -> 5e-324, 1.5e-323 5e-324 -> 1e-323, -1e-323 -5e-324 -> -5e-324], right: [0 0, -5e-324 -5e-324], ulps: 2, digest: 186-0500fb-4f53cd-fc3-6578bf}
  - op: subtract
    row: floats.neg_zero
    forms: [constant, literal]
    pins:
      bfloat16: {fails: 1, wrong: [0x8001 0 -> 0x8001], right: [-0 0], ulps: 1, digest: 180-4e32cf-4f53cd-fc3-2d51e6}
      float32: {fails: 5, wrong: [0x80000002 0x00000002 -> 0x80000004, 0x80000002 0 -> 0x80000002, -0 0x00000002 -> 0x80000002, -0 0x00000001 -> 0x80000001], right: [-0 0], ulps: 4, digest: 868-7b0a78-4f53cd-fc3-487c66}
      float64: {fails: 1, wrong: [-5e-324 0 -> -5e-324], right: [-0 0], ulps: 1, digest: 186-0500fb-4f53cd-fc3-318e44}

- reason: With constants, the quotient is off at the ends of the range.
  entries:
  - op: floor_divide
    row: floats.exact
    forms: [constant]
    pins:
      float16: {fails: 6, wrong: [0x0004 0x0001 -> inf, 0x0005 0x0001 -> inf, 0x8004 0x0001 -> -inf, 0x8002 0x0001 -> -inf], right: [-1 1.5, 2.4921875 -4.32421875], only: [0x0004 0x0005 0x0006 0x8002 0x8003 0x8004, '0x0001'], ulps: 15360, digest: 200-af5247-4f53cd-fc3-de4f88}
      float32: {fails: 4, wrong: [0x7f7fffff 0x7f7fffff -> 0, 0x7f7fffff 0xff7fffff -> -0, 0xff7fffff 0x7f7fffff -> -0, 0xff7fffff 0xff7fffff -> 0], right: [-1 1.5, 0x3f15d9b6 0xbc53780b], only: [0x7f7fffff 0xff7fffff, 0x7f7fffff 0xff7fffff], ulps: 1000000, digest: 897-693d8c-4f53cd-fc3-7ed7e4}
  - op: floor_divide
    row: floats.inexact
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0x7f7ffffe 0x3f7fffff -> inf, 0x7f7ffffe 0xbf7fffff -> -inf], right: [0x7f7ffffe 1.5, 0xff7fffff 0xc03fffff], only: ['0x7f7ffffe', 0x3f7fffff 0xbf7fffff], ulps: 1, digest: 897-693d8c-4f53cd-fc3-98e583}

- reason: A subnormal is flushed only in some steps, so the two results are neither its own nor those of zero.
  entries:
  - op: frexp
    row: exponent.zero
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32 -> int32 result=exponent: {fails: 4, wrong: [0x00000001 -> -149, 0x007fffff -> -149, 0x807fffff -> -149, 0x80000001 -> -149], right: ['0', '-0'], ulps: 149, digest: 459-52c672-76f3f2-fc3-2c88ca}
      float64 -> int32 result=exponent: {fails: 4, wrong: [5e-324 -> -1074, 0x000fffffffffffff -> -1074, 0x800fffffffffffff -> -1074, -5e-324 -> -1074], right: ['0', '-0'], ulps: 1074, digest: 147-1391a3-f6a5ed-fc3-38532c}
  - op: frexp
    row: mantissa.zero
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16 result=mantissa: {fails: 10, wrong: [0x0001 -> 0x0001, 0x8001 -> 0x8001, 0x0041 -> 0x0041, 0x803f -> 0x803f], right: ['0', '-0'], ulps: 127, digest: 1628-3a8e1c-5a6467-fc3-29c2f0}
      float32 result=mantissa: {fails: 10, wrong: [0x00000001 -> 0x00000001 or 0.5, 0x80000001 -> 0x80000001 or -0.5, 0x00400001 -> 0x00400001 or 0.5, 0x803fffff -> 0x803fffff or -0.5], right: ['0', '-0'], ulps: 1000000, digest: 6565-3f1438-2ea507-fc3-dd0d0b}
      float64 result=mantissa: {fails: 10, wrong: [5e-324 -> 5e-324 or 0.5, -5e-324 -> -5e-324 or -0.5, 0x0008000000000001 -> 0x0008000000000001 or 0.5, 0x8007ffffffffffff -> 0x8007ffffffffffff or -0.5], right: ['0', '-0'], ulps: 1000000, digest: 1661-550dd4-e4608a-fc3-8fa548}

- reason: standardize takes the mean square less the squared mean, which cancels or overflows.
  entries:
  - op: layer_norm
    row: floats.exact_zero
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 4, wrong: [(0x60ad) -> nan, (0x7f7f) -> nan, (0xff7f) -> nan, (0x60ad*2) -> nan], right: [(1), (-1000*259)], digest: 2924-c9d7e1-197c45-01f-be1673}
      bfloat16 epsilon=1e-05: {fails: 4, wrong: [(0x60ad) -> nan, (0x7f7f) -> nan, (0xff7f) -> nan, (0x60ad*2) -> nan], right: [(1), (-1000*259)], digest: 2924-c9d7e1-197c45-01f-be1673}
      float16 epsilon=0.125: {fails: 11, wrong: [(60000) -> nan, (10000) -> nan, (-1000*2) -> nan, (-1000*19) -> nan], right: [(1), (-1000*259)], digest: 2901-12c05d-d9aafe-01f-18407f}
      float16 epsilon=1e-05: {fails: 11, wrong: [(60000) -> nan, (10000) -> nan, (-1000*2) -> nan, (-1000*19) -> nan], right: [(1), (-1000*259)], digest: 2901-12c05d-d9aafe-01f-18407f}
      float32 epsilon=0.125: {fails: 5, wrong: [(0x60ad78ec) -> nan, (0x7f7fffff) -> nan, (0xff7fffff) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-e503a5-01f-83d68c}
      float32 epsilon=1e-05: {fails: 5, wrong: [(0x60ad78ec) -> nan, (0x7f7fffff) -> nan, (0xff7fffff) -> nan, (0x60ad78ec*64) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-e503a5-01f-83d68c}
      float64 epsilon=0.125: {fails: 2, wrong: [(0x7fefffffffffffff) -> nan, (0xffefffffffffffff) -> nan], right: [(1), (-1000*259)], digest: 2952-2a66a0-45b232-01f-9abdf3}
      float64 epsilon=1e-05: {fails: 2, wrong: [(0x7fefffffffffffff) -> nan, (0xffefffffffffffff) -> nan], right: [(1), (-1000*259)], digest: 2952-2a66a0-45b232-01f-9abdf3}
  - op: layer_norm
    row: floats.inexact
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16 epsilon=0.125: {fails: 2, wrong: [(3008 3264) -> 362 or -362, (10.5 12.25 13 11.5) -> 3.359375 or -3.71875], right: [(1 0), (0xff7f*258 0x7f7f)], ulps: 1077, digest: 2924-c9d7e1-e8ec45-01f-050c1a}
      bfloat16 epsilon=1e-05: {fails: 3, wrong: [(-21.5 -19.75) -> 276 or -276, (3008 3264) -> 40448 or -40448, (10.5 12.25 13 11.5) -> 138 or 376 or -99 or -414], right: [(1 0), (0xff7f*258 0x7f7f)], ulps: 1950, digest: 2924-c9d7e1-91662e-01f-394fe1}
      float16 epsilon=0.125: {fails: 20, wrong: [(-21.5 -19.75) -> 1.1064453125 or 0xbc6d, (1500 1501) -> nan, (-1006 -999 -996 -1002) -> nan, (3000*9 3064 3000*9) -> nan], right: [(1 0), (-65504*258 65504)], digest: 2901-12c05d-a04ccf-01f-a04628}
      float16 epsilon=1e-05: {fails: 20, wrong: [(-21.5 -19.75) -> 1.2373046875 or 0xbcf3, (1500 1501) -> nan, (-1006 -999 -996 -1002) -> nan, (3000*9 3064 3000*9) -> nan], right: [(1 0), (-65504*258 65504)], digest: 2901-12c05d-d6015e-01f-9f989c}
      float32 epsilon=0.125: {fails: 28, wrong: [(998.5 1000.25) -> 0x3f6f7750 or 0xbf6f7750, '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0x3dac171f or 0x3ef75610 or 0x3f2ebf1a or 0x3fbd87b1 or 0xbf03b952 or 0xbf8e7ac4 or 0xbfa804cd', (3005.859375 3000*258) -> 0x4184119a, (1511.71875 1500*4999) -> 0x42048e68], right: [(1 0), (0xff7fffff*258 0x7f7fffff)], ulps: 1000000, digest: 2952-3b52f8-9e87b4-01f-7b37a3}
      float32 epsilon=1e-05: {fails: 36, wrong: [(998.5 1000.25) -> 0x3f81535a or 0xbf81535a, (3000*9 3001 3000*9) -> 0x4395c69d or 0xc1856899, (0x44425848 777*258) -> 0x3fb05e7d, (0x4442a120 777*4999) -> 0x43efe6e3], right: [(1 0), (0xff7fffff*258 0x7f7fffff)], ulps: 1000000, digest: 2952-3b52f8-648505-01f-0c6e5e}
      float64 epsilon=0.125: {fails: 5, wrong: ['(-101.5:-99.75:-99:-100.5:-98:-99.25:-101.25*19) -> 0.6932963585131372 or 1.5039197930823545 or 0xbff216f6b44a7558 or -1.333262227909906', '(998.5:1000.25:1001:999.5:1002:1000.75:998.75*19) -> 0x3fdf66a7694153fd or 0.6932963585073335 or 1.5039197930696975 or 0xbfe0b974fd9fff78 or 0xbff216f6b449cc2d or 0xbff5550ac61d1052', '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*19) -> 0x3fb5d81b6a9a6cde or 0.4906404998547926 or 0.6932963584904858 or 1.5039197930332586 or 0xbfe0b974fd9e464b or -1.130606369230753 or 0xbff5550ac61adb15', '(-1001.5:-999.75:-999:-1000.5:-998:-999.25:-1001.25*259) -> 1.54682727430082 or 1.5468272743008658'], right: [(1 0), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 2952-2a66a0-7049d5-01f-ab11e1}
      float64 epsilon=1e-05: {fails: 17, wrong: [(3000 3000.000030517578) -> 0x3f73c3a4edfa9758 or 0xbf73c3a4edfa9758, '(9998.5:10000.25:10001:9999.5:10002:10000.75:9998.75*19) -> 0x3fb6ccf149dce797 or 0.51212188059156 or 0.7236504834444955 or 1.5697648948562366 or 0xbfe174e8bc8ce464 or 0xbff2e1b7d12ab2dd or 0xbff64423a2217316', (1500.0001788139343 1500*258) -> 0x3facd6e02aef1158 or 0x3facd6e02b05a9f3, (1500.0007152557373 1500*4999) -> 0x3fccf21b1f5ed12f], right: [(1 0), (0xffefffffffffffff*258 0x7fefffffffffffff)], ulps: 1000000, digest: 2952-2a66a0-ee7002-01f-0148d0}

- reason: A subnormal is flushed if it comes as a Python number, and constant folding does not take it for zero.
  entries:
  - op: nextafter
    row: floats.neighbour
    forms: [number]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16: {fails: 11, wrong: [0x0001 1.5 -> 0x0001, 0x0002 1.5 -> 0x0001, 0x8001 1 -> 0x0001, 0x0004 1 -> 0x0001], right: [0 1.5, 0xbbff 0.48828125], only: [0x0001 0x0002 0x0003 0x0004 0x007f 0x8001, 1 1.5], ulps: 127, digest: 195-71d134-4f53cd-fc3-bd00ec}
      float32: {fails: 47, wrong: [0x00000001 1.5 -> 0x00000001, 0x00000002 0xff7fffff -> 0x80000001, 0x80000002 inf -> 0x00000001, 0x807fffff 0x80800000 -> 0x80000001], right: [0 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 863-c6deb7-4f53cd-fc3-32798c}
  - op: nextafter
    row: floats.same
    forms: [number, constant]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float32: {fails: 33, wrong: [0x00000002 0x00000002 -> 0, -0 0x00000002 -> 0 or 0x00000001, 0x00000001 0x007fffff -> 0 or 0x00000002, 0x807fffff 0x80000001 -> -0 or 0x807ffffe], right: [1 1, 0x80800000 0x80800000], ulps: 1000000, digest: 863-c6deb7-4f53cd-fc3-a65c67}
  - op: nextafter
    row: floats.same
    forms: [number]
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16: {fails: 3, wrong: [0 0x0001 -> 0, 0x0001 0x0001 -> 0, 0x0002 0x0001 -> 0], right: [0 0, 1 1], only: [any, '0x0001'], ulps: 1, digest: 195-71d134-4f53cd-fc3-ad0811}

- reason: With a constant base of 1 or exponent of 0, a signalling NaN gives 1.
  op: pow
  row: floats.snan
  forms: [constant, literal]
  pins:
    float32: {fails: 6, wrong: [1 snan -> 1, 1 -snan -> 1, snan -0 -> 1, -snan -0 -> 1], right: [snan 1.5, -snan -snan], digest: 1856-64536b-4f53cd-fc3-8ece4d}

- reason: Only the low six bits of the exponent are used.
  entries:
  - op: pow
    row: integers.negative_exponent
    pins:
      int16: {fails: 5, wrong: [3 -1 -> -5717, 3 -32768 -> 1, -32768 -32768 -> 1, 32767 -32768 -> 1], right: [12 -96, -3420 -29870], ulps: 32767, digest: 46-02cdbe-bd28fd-fc3-6851f5}
      int32: {fails: 67, wrong: [3 -1 -> 2111105451, -32 -2147483648 -> 1, 977 -492784443 -> -904033007, 3 -129 -> 2111105451], right: [2 -2, -2147483648 -491], ulps: 1000000, digest: 305-7fa842-7b9c5a-fc3-ce8bb3}
      int64: {fails: 12, wrong: [3 -1 -> 0xd310b7d97dd4e9ab, 0x7fffffffffffffff -1 -> 0x7fffffffffffffff, 0xdcf4bb99f4bea973 0x97b750923ceb3ffd -> 757411610725120963, 3 -2049 -> 0xd310b7d97dd4e9ab], ulps: 1000000, digest: 70-38b6d8-8cb12b-fc3-2530a6}
      int8: {fails: 10, wrong: [3 -1 -> -85, 127 -1 -> 127, 6 -124 -> 16, -125 -1 -> 43], right: [-8 -6, 6 -5], ulps: 127, digest: 86-da4ebb-5393c9-fc3-de7bce}
  - op: pow
    row: integers.overflow
    pins:
      int16: {fails: 2, wrong: [3 32767 -> -5717, -9893 8547 -> 23843], right: [-32768 3, -33 3], ulps: 55040, digest: 46-02cdbe-ea7376-fc3-ea7376}
      int32: {fails: 32, wrong: [3 2147483646 -> 703701817, 1550730039 2036044446 -> -872142799, 3 32769 -> 3, 3 127 -> 2111105451], right: [2147483646 3, -1290 4], ulps: 1000000, digest: 305-7fa842-f2b4e1-fc3-d228d4}
      int64: {fails: 16, wrong: [3 0x7fffffffffffffff -> 0xd310b7d97dd4e9ab, 0xd95bafc8f2a4d27b 0x216363698b529b4a -> 0xe8b48b579feac5f9, 3 16777215 -> 0xd310b7d97dd4e9ab, 3 127 -> 0xd310b7d97dd4e9ab], right: [0x8000000000000000 3, -2097153 3], ulps: 1000000, digest: 70-38b6d8-c1ce79-fc3-e6e4d8}
      uint16: {fails: 4, wrong: [3 65535 -> 59819, 387 6125 -> 41683, 61 24121 -> 61469, 55643 8547 -> 23843], right: [65535 3, 41 3], ulps: 34560, digest: 26-017411-bf0941-fc3-ff1e9e}
      uint32: {fails: 44, wrong: [3 4294967294 -> 703701817, 4070888059 2337446730 -> 2682963449, 3 16777215 -> 2111105451, 3 127 -> 2111105451], right: [4294967294 3, 3 21], ulps: 1000000, digest: 151-b7fe0d-6d63f0-fc3-d3c061}
      uint64: {fails: 20, wrong: [3 0xffffffffffffffff -> 0xd310b7d97dd4e9ab, 263640118893 24121 -> 0xe042fe06d6a6fecd, 3 4294967297 -> 3, 3 129 -> 3], right: [0xffffffffffffffff 3, 2642246 3], ulps: 1000000, digest: 46-bbf821-62b55c-fc3-73a094}

- reason: A literal negative exponent is refused.
  entries:
  - op: pow
    row: integers.negative_exponent
    kind: refusal
    forms: [literal]
    pins:
      int16: {fails: 3, wrong: [3 -1, -32768 -1, 32767 -1], digest: 46-02cdbe-4f53cd-fc3-6147d2}
      int32: {fails: 13, wrong: [3 -1, 32 -1, 2147483647 -1, -491 -1], only: [any, '-1'], digest: 305-7fa842-4f53cd-fc3-4bdfe2}
      int64: {fails: 3, wrong: [3 -1, 0x8000000000000000 -1, 0x7fffffffffffffff -1], digest: 70-38b6d8-4f53cd-fc3-ffc721}
      int8: {fails: 10, wrong: [3 -1, 2 -1, -5 -1, -125 -1], digest: 86-da4ebb-4f53cd-fc3-b05929}
  - op: pow
    row: integers.unit_to_negative
    kind: refusal
    forms: [literal]
    pins:
      int16: {fails: 1, wrong: [-1 -1], digest: 46-02cdbe-4f53cd-fc3-2c69b5}
      int32: {fails: 2, wrong: [1 -1, -1 -1], digest: 305-7fa842-4f53cd-fc3-b3e253}
      int64: {fails: 1, wrong: [-1 -1], digest: 70-38b6d8-4f53cd-fc3-a6d8fc}
      int8: {fails: 2, wrong: [-1 -1, 1 -1], digest: 86-da4ebb-4f53cd-fc3-4f0c67}
  - op: pow
    row: integers.zero_to_negative
    kind: refusal
    forms: [literal]
    pins:
      int16: {fails: 1, wrong: [0 -1], digest: 46-02cdbe-4f53cd-fc3-63d470}
      int32: {fails: 1, wrong: [0 -1], digest: 305-7fa842-4f53cd-fc3-959795}
      int64: {fails: 1, wrong: [0 -1], digest: 70-38b6d8-4f53cd-fc3-b1e19a}
      int8: {fails: 1, wrong: [0 -1], digest: 86-da4ebb-4f53cd-fc3-b627bc}

- reason: A subnormal is flushed if it comes as a Python number.
  op: prelu
  row: where.all.first
  forms: [number]
  tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
    tiles]
  pins:
    bfloat16: {fails: 12, wrong: [0x0001 1.5 -> 0, 0x8001 0x007f -> -0, 0x0054 1.5 -> 0, 0x8001 0.5 -> -0], right: [0 1.5, 21.875 -3.78125], only: [any, 0x007f 0.5 1.5], ulps: 127, digest: 182-75f582-4f53cd-fc3-f180fa}
    float32: {fails: 55, wrong: [0x00000001 1.5 -> 0, 0x00000002 0 -> 0, 0x80000002 0x00000002 -> -0, 0x80000001 0.5 -> -0], right: [0 1.5, 0x3f15d9b6 0xbc53780b], digest: 849-668088-4f53cd-fc3-ff07fb}

- reason: XLA rewrites 1 / (1 / x) to x.
  entries:
  - op: reciprocal+reciprocal
    row: floats.inexact
    from: [float32]
  - op: reciprocal+reciprocal
    row: floats.zero
    from: [float32]

- reason: The squares and their sum are rounded to the input's dtype, so in float16 the norm of 256 is infinite.
  entries:
  - op: reduce_l2
    row: floats.exact
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      float16: {fails: 6, wrong: [(-1000*4) -> inf, (-1000*64) -> inf, (0x0001*64) -> 0, (-1000*4096) -> inf], right: [(1), (3*64)], ulps: 5168, digest: 637-2b4c8b-a74dfe-01f-c1c54a}
  - op: reduce_l2
    row: floats.inexact
    tried: [body, alone, tail, scalar, number, constant, literal, defaults, lengths, mixed, empty, long, outer,
      tiles]
    pins:
      bfloat16: {fails: 22, wrong: [(59904*2) -> 84992, (952 1008 1032 984) -> 1984, '(-1048:-992:-968:-1016:-936:-976:-1040*64) -> 7968', (0 -24*35000 0 -24*34997 0*2) -> 6368], right: [(-0.5 -2 1), '(-1.5:0.25:1:-0.5:2:0.75:-1.25*258 200)'], ulps: 1, digest: 646-f3d24b-32955b-01f-e5a890}
      float16: {fails: 177, wrong: [(2048 1) -> inf, (-101.5 -99.75) -> 142.375, (100*32 100.0625 100*31) -> inf, '(-1.5:0.25:1:-0.5:2:0.75:-1.25*70001) -> inf'], right: [(-0.5 -2 1), '(-1.5:0.25:1:-0.5:2:0.75:-1.25*258 200)'], ulps: 8158, digest: 637-2b4c8b-929cdb-01f-0cdce2}

- reason: A long reduction can lose a NaN. The processor decides which kernel runs.
  entries:
  - op: reduce_max
    row: all.nan
    from: [float32]
    flaky: true
  - op: reduce_min
    row: all.nan
    from: [float32]
    flaky: true

- reason: A long row loses its NaN.
  entries:
  - op: reduce_max
    row: all.nan
    forms: [long]
    pins:
      float64: {fails: 5, wrong: [(nan 1.5*4110) -> 1.5, (1.5*2055 nan 1.5*2055) -> 1.5, (1.5*4109 nan 1.5) -> 1.5, (1.5*2055 nan 1.5*2054 nan) -> 1.5], right: [(nan), (1.5*8 nan 1.5*9 nan)], digest: 132-8973ee-4f53cd-fc3-530e57}
  - op: reduce_min
    row: all.nan
    forms: [long]
    pins:
      bfloat16: {fails: 5, wrong: [(nan 1.5*4110) -> 1.5, (1.5*2055 nan 1.5*2055) -> 1.5, (1.5*4109 nan 1.5) -> 1.5, (1.5*2055 nan 1.5*2054 nan) -> 1.5], right: [(nan), (1.5*8 nan 1.5*9 nan)], digest: 132-05a351-4f53cd-fc3-38c8fd}
      float16: {fails: 5, wrong: [(nan 1.5*4110) -> 1.5, (1.5*2055 nan 1.5*2055) -> 1.5, (1.5*4109 nan 1.5) -> 1.5, (1.5*2055 nan 1.5*2054 nan) -> 1.5], right: [(nan), (1.5*8 nan 1.5*9 nan)], digest: 132-6e4362-4f53cd-fc3-957fd5}
      float64: {fails: 5, wrong: [(nan 1.5*4110) -> 1.5, (1.5*2055 nan 1.5*2055) -> 1.5, (1.5*4109 nan 1.5) -> 1.5, (1.5*2055 nan 1.5*2054 nan) -> 1.5], right: [(nan), (1.5*8 nan 1.5*9 nan)], digest: 132-8973ee-4f53cd-fc3-530e57}

- reason: A reduction of one element copies it, and so does not flush.
  entries:
  - op: reduce_max
    row: all.numbers
    pins:
      bfloat16: {fails: 3, wrong: [(0x0001) -> 0x0001, (-0 0) -> -0, (0x0001 0) -> 0x0001], right: [(0), (1.5*8 0x7f7f 1.5*9 0x7f7f)], ulps: 1, digest: 132-05a351-d257de-fc3-79a87d}
      float32: {fails: 16, wrong: [(0x00000001) -> 0x00000001, (0x00000001 0) -> 0x00000001, (-0*4 0 -0*4) -> -0, (-0 0*8) -> -0], right: [(0), (1.5*258 0x7f7fffff)], ulps: 2, digest: 434-0b4e14-d257de-fc3-e3f3aa}
      float64: {fails: 3, wrong: [(5e-324) -> 5e-324, (-0 0) -> -0, (5e-324 0) -> 5e-324], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-d257de-fc3-2d4068}
  - op: reduce_min
    row: all.numbers
    pins:
      bfloat16: {fails: 3, wrong: [(0x0001) -> 0x0001, (0 -0) -> 0, (0x0001 0) -> 0x0001], right: [(0), (1.5*8 0x7f7f 1.5*9 0x7f7f)], ulps: 1, digest: 132-05a351-d257de-fc3-91b6c2}
      float32: {fails: 16, wrong: [(0x00000001) -> 0x00000001, (0x00000001 0) -> 0x00000001, (0*3 -0 0*5) -> 0, (0*8 -0) -> 0], right: [(0), (1.5*258 0x7f7fffff)], ulps: 2, digest: 434-0b4e14-d257de-fc3-fcbbb2}
      float64: {fails: 3, wrong: [(5e-324) -> 5e-324, (0 -0) -> 0, (5e-324 0) -> 5e-324], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-d257de-fc3-c20667}

- reason: Constant folding does not rank the two zeros.
  entries:
  - op: reduce_max
    row: all.numbers
    forms: [constant]
    pins:
      float16: {fails: 1, wrong: [(-0 0) -> -0], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 0, digest: 132-6e4362-4f53cd-fc3-333122}
  - op: reduce_min
    row: all.numbers
    forms: [constant]
    pins:
      float16: {fails: 1, wrong: [(0 -0) -> 0], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 0, digest: 132-6e4362-4f53cd-fc3-304280}

- reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.
  entries:
  - op: square+abs+sqrt
    row: floats.exact_zero
    from: [float32]
  - op: square+abs+sqrt
    row: floats.exact_zero
    pins:
      float32: {fails: 6, wrong: [0x00000001 -> 0x00000001, 0x007fffff -> 0x007fffff, 0x80000001 -> 0x00000001, 0x80000002 -> 0x00000002], right: ['0', '-0'], ulps: 1000000, digest: 51-589525-2dd84a-fc3-776cc5}
  - op: square+abs+sqrt
    row: floats.inexact
    from: [float32]
  - op: square+abs+sqrt
    row: floats.overflow
    from: [float32]
  - op: square+abs+sqrt
    row: floats.overflow
    pins:
      float32: {fails: 17, wrong: [0x7f7ffffe -> 0x7f7ffffe, 0x5f800000 -> 0x5f800000, 0x7e800001 -> 0x7e800001, 0xdfb54562 -> 0x5fb54562], ulps: 1000000, digest: 51-589525-db478c-fc3-b3bfe3}
  - op: square+sqrt
    row: floats.exact_zero
    from: [float32]
  - op: square+sqrt
    row: floats.exact_zero
    pins:
      float32: {fails: 4, wrong: [0x00000001 -> 0x00000001, 0x007fffff -> 0x007fffff, 0x807fffff -> 0x007fffff, 0x80000001 -> 0x00000001], right: ['0', '-0'], ulps: 1000000, digest: 43-75c2b9-af37b3-fc3-168235}
  - op: square+sqrt
    row: floats.inexact
    from: [float32, float16]
  - op: square+sqrt
    row: floats.inexact
    pins:
      float16: {fails: 21, wrong: [0x0400 -> 0x0400, 0x09a8 -> 0x09a8, 0x8bff -> 0x0bff, 0x9869 -> 0x1869], right: ['1.0009765625', '-6.28125'], ulps: 2472, digest: 106-2f3dc7-7fe80f-fc3-b050db}
  - op: square+sqrt
    row: floats.overflow
    from: [float32, float16]
  - op: square+sqrt
    row: floats.overflow
    pins:
      float16: {fails: 19, wrong: [65472 -> 65472, 65504 -> 65504, -256.25 -> 256.25, -362.5 -> 362.5], ulps: 8192, digest: 106-2f3dc7-c7b430-fc3-3a4889}
      float32: {fails: 11, wrong: [0x7f7ffffe -> 0x7f7ffffe, 0xff7fffff -> 0x7f7fffff, 0xdf800000 -> 0x5f800000, 0xdfb54562 -> 0x5fb54562], ulps: 1000000, digest: 43-75c2b9-b6594a-fc3-17c2da}

- reason: Constant folding divides with the processor's instruction, which traps.
  op: trunc_divide
  row: integers.by_zero
  kind: crash
  forms: [constant]
  pins:
    int16: {fails: 5, wrong: [3 0, 0 0, -1 0, 32767 0], digest: 66-e912ec-4f53cd-fc3-a34db9}
    int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0], digest: 324-db11ce-4f53cd-fc3-c4d84c}
    int64: {fails: 5, wrong: [3 0, 0 0, -1 0, 0x7fffffffffffffff 0], digest: 92-972a4e-4f53cd-fc3-ea4a53}
    int8: {fails: 8, wrong: [3 0, -1 0, 127 0, 6 0], digest: 95-eeb041-4f53cd-fc3-871c62}
    uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 33-eb18ce-4f53cd-fc3-d0213d}
    uint32: {fails: 8, wrong: [3 0, 2 0, 33 0, 7201 0], digest: 157-7144e3-4f53cd-fc3-22c76e}
    uint64: {fails: 3, wrong: [3 0, 0 0, 0xffffffffffffffff 0], digest: 55-a8683e-4f53cd-fc3-15fc3f}
    uint8: {fails: 3, wrong: [3 0, 0 0, 255 0], digest: 35-fb0782-4f53cd-fc3-b5c91d}
