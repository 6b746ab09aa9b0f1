# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: openvino
extends: default
kind: runtime
about: >-
  ONNX models on OpenVINO's CPU plugin, at float32 precision. Learned by `dtypespec probe`, then tidied.
  It computes 64-bit inputs in 32 bits, so those are left out. So are the 4-bit dtypes, float8_e8m0fnu, and
  quantising other than from float32 to an integer. A cell is unspecified where no rule fits.
describes: openvino 2026.5.1 (CPU) on x86-64 Linux
only_listed_ops: true
dtypes: [bool, int8, int16, int32, int64, uint8, uint16, uint32, float16, bfloat16, float32, float8_e4m3fn,
  float8_e5m2]
groups:
  ints: [int8, int16, int32, uint8, uint16, uint32]
  floats: [float16, bfloat16, float32]

extra_precision:
  - {dtypes: [float16, bfloat16], held_in: float32,
     why: A run of such nodes is computed in float32 and rounded at its end.}
  - {dtypes: [int16, uint16], held_in: int32, from: [add, subtract, multiply, negative, abs],
     why: They are computed in 32 bits.}
  - {dtypes: float32, held_in: float64, from: multiply, into: [add, subtract], why: The two are fused.}

ops:
  abs:
    dtypes: {x: [ints, floats]}
    rows:
      integers.overflow: {out: int8, then: max}
  add:
    dtypes: {x: [ints, floats]}
    through: {dtypes: {x: bfloat16}, dtype: float32}
    rows:
      integers.overflow:
        - {out: [int8, uint8], value: above_range, then: max, why: Bytes saturate.}
        - {out: [int8, uint8], value: below_range, then: min, why: Bytes saturate.}
  argmax:
    dtypes: {x: [ints, floats]}
    rows:
      all.empty: {then: unspecified, why: An empty list has no index and need not be refused.}
  argmin:
    dtypes: {x: [ints, floats]}
    rows:
      all.empty: {then: unspecified, why: An empty list has no index and need not be refused.}
      all.last_nan: {then: unspecified, why: The index need not be that of a NaN.}
      all.first_nan: {then: unspecified, why: The index need not be that of a NaN.}
  bitwise_and: {dtypes: {x: ints}}
  bitwise_invert: {dtypes: {x: ints}}
  bitwise_left_shift: {dtypes: {x: ints}}
  bitwise_or: {dtypes: {x: ints}}
  bitwise_right_shift: {dtypes: {x: ints}}
  bitwise_xor: {dtypes: {x: ints}}
  cast:
    dtypes:
      - {x: [bool, ints, floats], out: [bool, ints, floats, float8]}
      - {x: float8, out: [ints, floats, float8]}
    attributes:
      saturate: {out: not float8, status: absent}
      rounding: absent
    through:
      - {dtypes: {x: float32}, out: float8_e4m3fn, dtype: float16}
      - {dtypes: {x: [ints, float16]}, out: bfloat16, dtype: float32}
      - {dtypes: {x: [float32, bfloat16, float8]}, out: [int8, int16, uint8, uint16], dtype: int32}
    rows:
      float_to_int.nan: {out: [int32, uint32], then: 0x80000000}
      float_to_int.pos_inf: &infinity
        - {dtypes: {x: not float16}, out: [int32, uint32], then: 0x80000000}
        - {dtypes: {x: float16}, out: [int8, uint8], then: 0}
        - {dtypes: {x: float16}, out: [int16, int32, uint16, uint32], then: unspecified,
           why: An infinity acts as a finite float16. In int32 it gives 65504 with its sign.}
      float_to_int.neg_inf: *infinity
      float_to_int.too_high:
        - {dtypes: {x: float16}, then: wrapped}
        - {dtypes: {x: [float32, bfloat16]}, out: [int32, uint32], then: 0x80000000}
      float_to_int.too_low:
        - {dtypes: {x: [float16, float8]}, then: wrapped}
        - {dtypes: {x: [float32, bfloat16]}, out: uint32, then: unspecified,
           why: What a value below the range gives cannot be relied on.}
      to_float.inexact: {out: bfloat16, then: neighbour}
  ceil: {dtypes: {x: floats}}
  clip:
    dtypes: {x: [ints, floats]}
    tables:
      all:
        dtypes: {x: numeric, min: x, max: x, out: x}
        steps:
          raised: {op: maximum, inputs: [x, min]}
          lowered: {op: minimum, inputs: [raised, max]}
        rows:
          nan: {x: any, min: any, max: any, lowered: nan, then: nan}
          number: {x: any, min: any, max: any, lowered: [finite, inf], then: lowered}
    rows:
      all.number:
        - {some: nan, then: unspecified, why: What a NaN input or bound gives cannot be relied on.}
        - {dtypes: {x: floats}, x: [finite, inf], min: [finite, inf], max: [finite, inf], lowered: zero,
           then: {one_of: [0, -0]}, why: Which zero it gives varies.}
      all.nan: {then: unspecified, why: What a NaN input or bound gives cannot be relied on.}
  cos:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  dequantize: {dtypes: {x: not int32, scale: [float32, float16]}}
  divide:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
    rows:
      floats.inexact: {out: float32, then: {ulps: 2}}
  equal: {dtypes: {x: [bool, ints, floats]}}
  erf:
    dtypes: {x: floats}
    flush_subnormals: [float32, bfloat16]
    rows:
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      floats.inexact: {then: {ulps: 16, absolute: 1e-6}}
  exp:
    dtypes: {x: floats}
    rows:
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-37}}
      floats.inexact: {then: {ulps: 2, absolute: 1e-37}}
  floor: {dtypes: {x: floats}}
  fmod:
    dtypes: {x: [ints, floats]}
    rows:
      floats.exact_zero: {then: 0}
      integers.by_zero:
        - {out: [int8, int32], then: min}
        - {out: uint32, then: 0x80000000}
  gelu:
    dtypes: {x: floats}
    rows:
      by_erf.neg_inf: {then: nan}
      by_erf.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_erf.inexact: {then: {ulps: 16, absolute: 1e-6}}
      by_tanh.neg_inf: {then: nan}
      by_tanh.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_tanh.inexact: {then: {ulps: 16, absolute: 1e-6}}
  greater: {dtypes: {x: [ints, floats]}}
  greater_equal: {dtypes: {x: [ints, floats]}}
  isinf: {dtypes: {x: floats}}
  isnan: {dtypes: {x: floats}}
  leaky_relu:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
    rows:
      floats.inexact: {out: float16, then: {ulps: 2}}
  less: {dtypes: {x: [ints, floats]}}
  less_equal: {dtypes: {x: [ints, floats]}}
  log:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  logical_and: {}
  logical_not: {}
  logical_or: {}
  logical_xor: {}
  maximum:
    dtypes: {x: [ints, floats]}
    rows:
      all.nan: [{out: not float16, then: y}, {out: float16, then: {one_of: [y, nan]}}]
      all.mixed_zeros: {then: y}
  minimum:
    dtypes: {x: [ints, floats]}
    rows:
      all.nan: [{out: not float16, then: y}, {out: float16, then: {one_of: [y, nan]}}]
      all.mixed_zeros: {then: y}
  multiply:
    dtypes: {x: [ints, floats]}
    through: {dtypes: {x: bfloat16}, dtype: float32}
    rows:
      integers.overflow:
        - {out: int8, value: above_range, then: max, why: Bytes saturate.}
        - {out: int8, value: below_range, then: min, why: Bytes saturate.}
        - {out: uint8, then: unspecified, why: A product above 255 cannot be relied on to wrap or to saturate.}
  negative:
    dtypes: {x: [int8, int16, int32, floats]}
    rows:
      integers.overflow: {out: int8, then: max}
  pow:
    dtypes: {x: [int32, floats]}
    tables:
      widened:
        about: It works in float32, and widens by moving bits, so a signalling NaN stays one.
        dtypes: {x: bfloat16}
        steps:
          wide_x: {op: cast, inputs: [x], dtype: float32}
          wide_y: {op: cast, inputs: [y], dtype: float32}
          wide:   {op: pow, inputs: [wide_x, wide_y]}
          narrow: {op: cast, inputs: [wide], dtype: x}
        rows:
          snan:
            when: [{x: +one, y: snan}, {x: snan, y: zero}]
            narrow: any
            then: nan
            why: C's function gives NaN for a signalling NaN.
          nan:    {x: any, y: any, narrow: nan, then: nan}
          number: {x: any, y: any, narrow: [finite, inf], then: narrow}
    rows:
      floats.snan:
        out: float16
        when: [{x: +one, y: snan}, {x: snan, y: zero}]
        then: 1
        why: The processor's conversion to float32 makes the NaN quiet.
      integers.zero_to_negative: {then: min}
      integers.overflow: {then: min}
  quantize:
    dtypes: {x: float32, scale: float32, zero_point: integer}
    rows:
      to_integer.nan:
        - {out: unsigned_integer, then: 0}
        - {out: signed_integer, then: unspecified, why: The integer that a NaN gives cannot be relied on.}
  reciprocal:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  reduce_max:
    dtypes: {x: [bool, int8, int32, uint8, uint32, floats]}
    rows:
      all.nan: {out: float16, then: unspecified, why: Whether a NaN wins depends on its place.}
  reduce_min:
    dtypes: {x: [bool, int8, int32, uint8, uint32, floats]}
    rows:
      all.nan: {out: float16, then: unspecified, why: Whether a NaN wins depends on its place.}
  relu:
    dtypes: {x: [int8, int16, int32, floats]}
    rows:
      all.nan: {then: 0}
  remainder:
    dtypes: {x: ints}
    rows:
      integers.by_zero:
        - {out: [int8, int32], then: min}
        - {out: uint32, then: 0x80000000}
  round: {dtypes: {x: floats}}
  sigmoid:
    dtypes: {x: floats}
    flush_subnormals: [float32, bfloat16]
    rows:
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-37}}
      floats.inexact: {out: bfloat16, then: {ulps: 16, absolute: 1e-37}}
  sign:
    dtypes: {x: [ints, floats]}
    rows:
      all.zero: {then: 0}
  sin:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  softplus:
    dtypes: {x: floats}
    flush_subnormals: floats
    rows:
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-5}}
      floats.inexact:
        - {out: float16, then: {ulps: 16, absolute: 1e-3}}
        - {out: bfloat16, then: {ulps: 16, absolute: 1e-5}}
  sqrt:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  subtract:
    dtypes: {x: [ints, floats]}
    through: {dtypes: {x: bfloat16}, dtype: float32}
    rows:
      integers.overflow:
        - {out: [int8, uint8], value: above_range, then: max, why: Bytes saturate.}
        - {out: [int8, uint8], value: below_range, then: min, why: Bytes saturate.}
  tanh:
    dtypes: {x: floats}
    through: {dtypes: {x: bfloat16}, dtype: float32}
  trunc_divide:
    dtypes: {x: ints}
    rows:
      integers.by_zero:
        - {out: [int8, int32], then: min}
        - {out: uint32, then: 0x80000000}
      integers.overflow: {out: int8, then: max}
  where: {dtypes: {x: [bool, ints, floats]}}

  # Trigonometric and hyperbolic functions
  tan: &as_tan
    dtypes: {x: floats}
    through: &in_float32 {dtypes: {x: bfloat16}, dtype: float32}
  asin: *as_tan
  acos: *as_tan
  atan: *as_tan
  sinh:
    <<: *as_tan
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  cosh: *as_tan
  asinh: *as_tan
  acosh: *as_tan
  atanh: *as_tan

  # More activations
  silu:
    dtypes: {x: floats}
    rows:
      floats.lost_inf: &inf_times_zero {then: nan, why: The formula multiplies infinity by 0.}
      floats.inexact_wide:
        then: {ulps: 128, absolute: 1e-35}
        why: &magnified The sigmoid magnifies the rounding of alpha * x, and is flushed where it is subnormal.
      floats.inexact: {then: {ulps: 16, absolute: 1e-35}, why: *magnified}
  elu:
    <<: *as_tan
    rows:
      floats.not_negative: &plus_zero {x: -zero, then: 0}
      floats.exact_zero: &either_zero {then: {one_of: [0, -0]}}
      floats.inexact_wide: &cancels {then: {ulps: 16, absolute: 5e-7}, why: It takes 1 from exp(x).}
      floats.inexact: {then: {ulps: 1}}
  selu:
    dtypes: {x: floats}
    rows:
      floats.neg_inf: {out: bfloat16, gamma: nonzero, then: {near: -gamma * alpha}}
      floats.exact_zero: *either_zero
      floats.inexact_wide: *cancels
      floats.inexact: {then: {ulps: 4, absolute: 1e-37}, why: The attributes are rounded to the dtype.}
  celu:
    dtypes: {x: float32}
    rows:
      floats.nan: &no_rule {then: unspecified, why: It may give a number where the formula gives NaN.}
      floats.no_alpha: *no_rule
      floats.not_negative: *plus_zero
      floats.inexact_wide: *cancels
  mish:
    <<: *as_tan
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide: &loses_exp {then: {ulps: 16, absolute: 2e-6}, why: A small exp(x) is lost when 1 is added.}
      floats.inexact: *loses_exp
  prelu: *as_tan
  softsign:
    <<: *as_tan
    rows:
      floats.inf: {then: nan, why: The formula divides infinity by infinity.}
  hard_sigmoid:
    dtypes: {x: floats}
    rows:
      floats.nan: {then: 1}
      floats.exact: &rounded_steps
        - {out: float32, then: {ulps: 1, absolute: 1e-7}, why: The product is rounded before the sum.}
        - {out: float16, then: {ulps: 1, absolute: 5e-4}, why: &narrow The attributes are rounded to the dtype.}
        - {out: bfloat16, then: {ulps: 1, absolute: 4e-3}, why: *narrow}
      floats.exact_zero:
        - {out: float16, then: {absolute: 5e-4}, sign: "+", why: *narrow}
        - {out: bfloat16, then: {absolute: 4e-3}, sign: "+", why: *narrow}
      floats.inexact_wide: *rounded_steps
      floats.inexact: *rounded_steps
  hard_swish:
    <<: *as_tan
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide: {then: {ulps: 2, absolute: 2e-7}, why: The formula cancels near -3.}
      floats.inexact: {then: {ulps: 1}}
  thresholded_relu: {dtypes: {x: floats}}
  shrink: {dtypes: {x: [float16, float32]}}

  cast_like:
    about: It becomes a Cast, so `cast` has the other dtypes.
    dtypes: {x: &usual [int32, float16, float32], like: *usual}
    attributes: {saturate: absent}
  dynamic_quantize_linear:
    dtypes: {x: float32}
    rows:
      scale.nan: &no_range {then: unspecified, why: A tensor with NaN or infinity has no range to scale by.}
      scale.not_finite: *no_range
      zero_point.not_finite: *no_range
      y.not_finite: *no_range
  max: {dtypes: {x: [ints, floats]}}
  min: {dtypes: {x: [ints, floats]}}

  # Sums
  reduce_sum: &as_reduce_sum
    dtypes: {x: [floats, int32, uint32], out: x}
    rows: &cut_to_bfloat16
      floats.inexact: {out: bfloat16, then: neighbour}
  reduce_prod: *as_reduce_sum
  cumulative_sum: *as_reduce_sum
  reduce_mean:
    dtypes: {x: floats, out: x}
    rows:
      <<: *cut_to_bfloat16
      floats.empty: {then: 0}
  reduce_logsumexp: {dtypes: {x: floats, out: x}, rows: *cut_to_bfloat16}
  softmax: &as_softmax {dtypes: {x: floats}, rows: *cut_to_bfloat16}
  log_softmax: *as_softmax
  layer_norm: *as_softmax
  rms_norm: *as_softmax
  vecdot:
    dtypes: {x: [floats, int32, uint32], y: x, out: x}
    rows: *cut_to_bfloat16
  matmul:
    dtypes: [{x: [floats, int32, uint32], y: x, out: x}, {x: [int8, uint8], y: [int8, uint8], out: int32}]
    rows: *cut_to_bfloat16
  matmul_integer:
    dtypes: {x: [int8, uint8], y: [int8, uint8]}
  reduce_l1: &as_reduce_l1 {dtypes: {x: floats, out: x}, rows: *cut_to_bfloat16}
  reduce_sum_square: *as_reduce_l1
  reduce_l2: *as_reduce_l1
  reduce_log_sum: *as_reduce_l1
  sum: *as_softmax
  mean:
    <<: *as_softmax
    works_in: [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
