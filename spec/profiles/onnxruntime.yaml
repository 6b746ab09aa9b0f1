# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: onnxruntime
extends: default
kind: runtime
about: >-
  ONNX Runtime's CPU provider, with its default graph optimisations. Learned by `dtypespec probe`, then tidied.
  Its versions are opsets. Quantising with a scale of another dtype than the input's is left out. This release has
  no kernels for quantising at opset 28, so that version repeats 27 for them. A cell is unspecified where no rule fits.
describes: onnxruntime 1.32.0 (CPUExecutionProvider) on x86-64 Linux
versions: 7-28
only_listed_ops: true
dtypes: [bool, integer, basic_float, float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu]
groups:
  ieee: [float16, float32, float64]
  computed: [float16, float32]  # what a kernel for float32 serves
  packed: [int2, int4, uint2, uint4]
  unpacked: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  wide: [int32, int64, uint32, uint64]
  ordered: [int8, uint8, wide]
  fp8: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  # What Cast takes and gives, and the narrow side of quantising, by the opset that brought it.
  cast7: [bool, unpacked, ieee]
  cast13: [cast7, bfloat16]
  cast19: [cast13, fp8]
  cast21: [cast19, int4, uint4]
  cast24: [cast21, float8_e8m0fnu]
  quantized19: [int8, uint8, fp8]
  quantized21: [quantized19, int16, uint16, int4, uint4]
  quantized25: [quantized21, int2, uint2]

extra_precision:
  - {dtypes: float16, held_in: float32, why: A run of float16 nodes is computed in float32 and rounded at its end.}

ops:
  abs: {dtypes: {x: [unpacked, ieee]}}
  add: {dtypes: [{x: [wide, ieee]}, {x: unpacked, versions: 14-}]}
  argmax: &as_argmax
    dtypes: {x: [int8, int32, int64, uint8, ieee]}
    attributes:
      select_last_index: {versions: 7-11, status: absent}
    rows:
      all.last_nan: {dtypes: {x: float}, then: unspecified,
                     why: The index need not be that of a NaN.}
      all.first_nan: {dtypes: {x: float}, then: unspecified,
                      why: The index need not be that of a NaN.}
  argmin: *as_argmax
  bitwise_and: {dtypes: {x: unpacked, versions: 18-}}
  bitwise_invert: {dtypes: {x: unpacked, versions: 18-}}
  bitwise_left_shift: {dtypes: [{x: unpacked not signed_integer, versions: 11-}, {x: unpacked, versions: 28-}]}
  bitwise_or: {dtypes: {x: unpacked, versions: 18-}}
  bitwise_right_shift: {dtypes: [{x: unpacked not signed_integer, versions: 11-}, {x: unpacked, versions: 28-}]}
  bitwise_xor: {dtypes: {x: unpacked, versions: 18-}}
  cast:
    dtypes:
      - {x: cast7, out: cast7}
      - {x: cast13, out: cast13, versions: 13-}
      - {x: cast19, out: cast19, versions: 19-}
      - {x: cast21, out: cast21, versions: 21-}
      - {x: cast24, out: cast24, versions: 24-}
      - {versions: 25-}
    attributes:
      saturate:
        - {dtypes: {x: float8_e5m2}, out: float8_e5m2, status: ignored}
        - {out: float8, default: true}
        - absent
      rounding: [{out: float8_e8m0fnu, values: [nearest_even, up, down]}, absent]
    rounding:
      - {out: float8_e8m0fnu, mode: up}
      - {dtypes: {x: float}, out: packed, mode: nearest_away}
    through:
      - {dtypes: {x: [int32, int64, uint32, uint64, float64]}, out: [bfloat16, float8_e8m0fnu], dtype: float32}
      - {dtypes: {x: float64}, out: float16, dtype: float32}
      - {dtypes: {x: float}, out: [int8, int16, uint8, uint16], dtype: int32}
      - {dtypes: {x: [float16, float8_e5m2]}, out: uint32, dtype: int64}
    rows:
      float_to_int.nan:
        - {dtypes: {x: not float8_e8m0fnu}, out: [int32, int64], then: min}
        - {dtypes: {x: not float8_e8m0fnu}, out: uint64, then: 0x8000000000000000}
        - {dtypes: {x: [float64, float32, bfloat16]}, out: uint32, then: {one_of: [0, 0x80000000]}}
      float_to_int.pos_inf:
        - {out: integer not int2 not int4, then: min}
        - {out: int4, then: 0}
        - {dtypes: {x: basic_float}, out: int2, then: 0}
        - {dtypes: {x: float8_e5m2}, out: int2, then: {one_of: [0, -1]}}
      float_to_int.neg_inf:
        - {out: [int2, int4], then: 0}
        - {out: uint64, then: 0x8000000000000000}
        - {out: uint32, then: {one_of: [0, 0x80000000]}}
      float_to_int.too_high:
        - {out: [int32, int64, uint64], then: min}
        - {dtypes: {x: not float64}, out: packed, then: wrapped}
        - {dtypes: {x: float64}, out: packed, then: unspecified,
           why: What a value above the range gives cannot be relied on.}
        - {dtypes: {x: float8_e8m0fnu}, out: uint32, then: 0}
        - {dtypes: {x: basic_float}, out: uint32, then: {one_of: [0, wrapped]}}
      float_to_int.too_low:
        - {dtypes: {x: not float64}, out: packed, then: wrapped}
        - {dtypes: {x: [float8, float16]}, out: [uint32, uint64], then: wrapped}
        - {dtypes: {x: [float32, bfloat16]}, out: uint32, then: {one_of: [wrapped, 0x80000000]}}
        - {dtypes: {x: [float32, bfloat16]}, out: uint64, then: unspecified,
           why: What a value below the range gives cannot be relied on.}
        - {dtypes: {x: float64}, out: [packed, uint32, uint64], then: unspecified,
           why: What a value below the range gives cannot be relied on.}
      to_float.below_zero: {saturate: true, then: min}
      to_float.underflow: {saturate: false, then: nan}
      to_float.inexact: {out: float8_e8m0fnu, saturate: false, value: fringe, then: nan}
  ceil: {dtypes: {x: ieee}}
  clip:
    dtypes: [{x: [float16, float32]}, {x: [ordered, float64], versions: 12-}]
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
      all.number: {dtypes: {x: float}, lowered: zero, then: {one_of: [0, -0]}}
      all.nan: {x: [finite, inf], then: unspecified, why: What a NaN bound gives cannot be relied on.}
  cos:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
    rows:
      floats.inexact_float64: {then: {ulps: 4096}}
  dequantize:
    dtypes:
      - {x: [int8, uint8, int32], scale: float32, versions: 10-}
      - {x: [quantized19, int32], scale: [float32, float16], versions: 19-}
      - {x: quantized21, scale: [float32, float16], versions: 21-}
      - {x: quantized25, scale: [float32, float16], versions: 25-}
    tables:
      from_int32:
        about: The difference wraps in int32, and is rounded to float32.
        dtypes: {x: int32, scale: [float32, float16], zero_point: x, out: scale}
        steps:
          difference: {op: subtract, inputs: [x, zero_point]}
          wide:       {op: cast, inputs: [difference], dtype: float32}
          wide_scale: {op: cast, inputs: [scale], dtype: float32}
          product:    {op: multiply, inputs: [wide, wide_scale]}
          result:     {op: cast, inputs: [product], dtype: out}
      without_zero_point:
        dtypes: {x: fp8, scale: [float32, float16], zero_point: x, out: scale}
        steps:
          wide_x:     {op: cast, inputs: [x], dtype: float32}
          wide_scale: {op: cast, inputs: [scale], dtype: float32}
          product:    {op: multiply, inputs: [wide_x, wide_scale]}
          result:     {op: cast, inputs: [product], dtype: out}
        rows:
          zero_point: {zero_point: any not +zero, result: any, then: error,
                       why: It refuses any zero point but +0 for float8.}
          nan:        {result: nan, then: nan}
          number:     {result: [finite, inf], then: result}
  divide: {dtypes: {x: ieee}}
  equal: {dtypes: [{x: [bool, int32, int64]}, {x: [unpacked, ieee], versions: 11-}]}
  erf:
    dtypes: {x: [float32, float16], versions: 9-}
    through: {dtypes: {x: float16}, dtype: float32}
  exp:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
  floor: {dtypes: {x: ieee}}
  fmod:
    dtypes: {x: [unpacked, ieee], versions: 10-}
    rows:
      integers.by_zero: {then: error}
  gelu:
    dtypes: {x: [float32, float16], versions: 20-}
    rows:
      by_erf.neg_inf: {then: nan}
      by_erf.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_erf.inexact: {then: {ulps: 2}}
      by_tanh.neg_inf: {then: nan}
      by_tanh.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_tanh.inexact: {then: {ulps: 8}}
  greater: {dtypes: [{x: ieee}, {x: unpacked, versions: 9-}]}
  greater_equal: {dtypes: {x: [unpacked, ieee], versions: 12-}}
  isinf: {dtypes: [{x: [float32, float64], versions: 10-}, {x: [basic_float, fp8], versions: 20-}]}
  isnan: {dtypes: [{x: ieee, versions: 9-}, {x: [bfloat16, fp8], versions: 20-}]}
  leaky_relu: {dtypes: {x: [float32, float16]}, through: float32}
  less: {dtypes: [{x: ieee}, {x: unpacked, versions: 9-}]}
  less_equal: {dtypes: {x: [unpacked, ieee], versions: 12-}}
  log:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
  logical_and: {}
  logical_not: {}
  logical_or: {}
  logical_xor: {}
  maximum:
    dtypes: [{x: [float16, float32]}, {x: float64, versions: 8-}, {x: ordered, versions: 12-}]
    rows:
      all.mixed_zeros: {then: {one_of: [0, -0]}}
  minimum:
    dtypes: [{x: [float16, float32]}, {x: float64, versions: 8-}, {x: ordered, versions: 12-}]
    rows:
      all.mixed_zeros: {then: {one_of: [0, -0]}}
  multiply: {dtypes: [{x: [wide, ieee]}, {x: unpacked, versions: 14-}]}
  negative:
    dtypes: {x: [int8, int16, int32, int64, ieee]}
  pow:
    dtypes: [{x: ieee}, {x: [int32, int64], versions: 12-}]
    rows:
      floats.snan:
        out: float16
        when: [{x: +one, y: snan}, {x: snan, y: zero}]
        then: {one_of: [nan, 1]}
        why: The conversion to float32 makes the NaN quiet at some lengths, and not at others.
      integers.zero_to_negative: {then: min}
      integers.overflow: {then: {one_of: [min, wrapped]}, why: A scalar exponent of 3 wraps.}
  quantize:
    dtypes:
      - {x: float32, scale: x, zero_point: [int8, uint8], versions: 10-}
      - {x: [float32, float16], scale: x, zero_point: quantized19, versions: 19-}
      - {x: [float32, float16], scale: x, zero_point: quantized21, versions: 21-}
      - {x: [float32, float16], scale: x, zero_point: quantized25, versions: 25-}
    attributes:
      saturate: {versions: 7-18, status: absent}
    tables:
      to_integer_in_float32:
        about: Before opset 23 it divides float16 in float32, so 0.25 by 0.1 gives 3 and not 2.
        dtypes: {x: float16, scale: float16, zero_point: quantized21 integer, out: zero_point}
        versions: 19-22
        steps:
          wide_x:     {op: cast, inputs: [x], dtype: float32}
          wide_scale: {op: cast, inputs: [scale], dtype: float32}
          quotient:   {op: divide, inputs: [wide_x, wide_scale]}
        value: round(quotient) + zero_point
        rows:
          nan:      {quotient: nan, then: min}
          pos_inf:  {quotient: +inf, then: max}
          neg_inf:  {quotient: -inf, then: min}
          too_high: {value: above_range, then: max}
          too_low:  {value: below_range, then: min}
          in_range: {value: in_range, then: rounded}
    rows:
      to_integer.nan: {then: min}
  reciprocal: {dtypes: {x: ieee}}
  reduce_max: &as_reduce_max
    dtypes: [{x: [int32, int64, ieee]}, {x: [int8, uint8], versions: 12-}, {x: bool, versions: 20-}]
    rows:
      all.nan: {dtypes: {x: float}, then: unspecified, why: Whether a NaN wins depends on its place.}
  reduce_min: *as_reduce_max
  relu:
    dtypes: [{x: ieee}, {x: [int8, int32], versions: 14-}]
    rows:
      all.neg_zero: {then: x}
  remainder:
    dtypes: [{x: unpacked, versions: 10-}, {x: ieee, versions: 28-}]
    rows:
      integers.by_zero: {then: error}
  round: {dtypes: {x: ieee, versions: 11-}}
  sigmoid:
    dtypes: {x: ieee}
    flush_subnormals: [float64, float32]
    rows:
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      floats.inexact: {then: {ulps: 2}}
  sign:
    dtypes: [{x: [unpacked, ieee], versions: 9-}, {x: bfloat16, versions: 13-}]
    rows:
      all.nan: {dtypes: {x: [float16, bfloat16]}, then: 0}
      all.zero: {then: 0}
  sin:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
    rows:
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
  softplus:
    dtypes: {x: [float32, float16]}
    through: {dtypes: {x: float16}, dtype: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 4}}
  sqrt: {dtypes: {x: ieee}}
  subtract: {dtypes: [{x: [wide, ieee]}, {x: unpacked, versions: 14-}]}
  tanh:
    dtypes: {x: ieee}
    rows:
      floats.inexact_wide: {then: {ulps: 128, absolute: 1e-38}}
      floats.inexact: {then: {ulps: 1}}
  trunc_divide:
    dtypes: [{x: wide}, {x: unpacked, versions: 14-}]
    rows:
      integers.by_zero: {then: error}
  where:
    dtypes: {x: [int8, int32, int64, uint8, uint32, ieee], versions: 9-}

  # Trigonometric and hyperbolic functions
  tan: {dtypes: {x: computed}, through: float32}
  asin: &as_asin
    dtypes: {x: computed}
    through: float32
    rows:
      floats.inexact_wide: {then: {ulps: 8}}
  acos: *as_asin
  atan: *as_asin
  sinh:
    dtypes: {x: computed, versions: 9-}
    through: float32
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  cosh: &as_cosh {dtypes: {x: computed, versions: 9-}, through: float32}
  asinh: *as_cosh
  acosh: *as_cosh
  atanh: *as_cosh

  # More activations. At some opsets a function body serves other dtypes too, and those are left out.
  silu:
    about: It has no kernel, and only at opset 24 does it run the function body.
    dtypes: {x: ieee, versions: 24}
    rows:
      floats.lost_inf: &inf_times_zero {then: nan, why: The formula multiplies infinity by 0.}
      floats.kept_inf: {alpha: zero, then: nan}
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-13}, why: &sigmoid Its sigmoid has an absolute error.}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-5}, why: *sigmoid}
      floats.inexact: {then: {ulps: 2, absolute: 1e-5}, why: *sigmoid}
  elu:
    dtypes: {x: computed}
    through: float32
    rows:
      floats.exact_zero: &either_zero {then: {one_of: [0, -0]}}
      floats.inexact_wide: &cancels {then: {ulps: 16, absolute: 5e-7}, why: It takes 1 from exp(x).}
  selu:
    dtypes: {x: computed}
    through: float32
    rows:
      floats.exact_zero: *either_zero
      floats.inexact_wide: *cancels
  celu:
    dtypes: {x: float32, versions: 12-}
    rows:
      floats.not_negative:
        - {alpha: zero, then: unspecified, why: &no_alpha It divides by alpha.}
        - {alpha: nonzero, x: zero, then: {one_of: [0, -0]}}
      floats.no_alpha: {then: unspecified, why: *no_alpha}
      floats.inexact_wide: *cancels
  mish:
    dtypes: {x: computed, versions: 18-}
    through: float32
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-40}}
  prelu: {dtypes: {x: computed}}
  softsign:
    dtypes: {x: computed}
    through: float32
    rows:
      floats.inf: {then: nan, why: The formula divides infinity by infinity.}
      floats.inexact_wide: {then: {ulps: 2}}
  hard_sigmoid:
    dtypes: {x: computed}
    through: float32
    rows:
      floats.exact: &rounded_product {then: {ulps: 1, absolute: 1e-7}, why: The product is rounded before the sum.}
      floats.inexact_wide: *rounded_product
  hard_swish:
    dtypes: {x: computed, versions: 14-}
    through: float32
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide: {then: {ulps: 2, absolute: 2e-7}, why: The formula cancels near -3.}
  thresholded_relu:
    dtypes: {x: computed, versions: 10-}
    rows: &nan_is_zero
      floats.nan: {then: 0, why: NaN fails the comparison.}
  shrink: {dtypes: {x: ieee, versions: 9-}, rows: *nan_is_zero}

  cast_like:
    about: It becomes a Cast, so `cast` has the other dtypes.
    dtypes: {x: &usual [bool, int32, int64, computed], like: *usual, versions: 15-}
    attributes: {saturate: absent}
  dynamic_quantize_linear:
    dtypes: {x: float32, versions: 11-}
    rows:
      scale.nan: &no_range {then: unspecified, why: A tensor with NaN or infinity has no range to scale by.}
      scale.not_finite: *no_range
      zero_point.not_finite: *no_range
      y.not_finite: *no_range
  max: &as_max {dtypes: [{x: computed}, {x: float64, versions: 8-}, {x: ordered, versions: 12-}]}
  min: *as_max

  # Sums
  reduce_sum: &as_reduce_sum
    dtypes: {x: [ieee, int32, int64], out: x}
    rows:
      integers.overflow: [{value: above_range, then: max}, {value: below_range, then: min}]
  reduce_prod: *as_reduce_sum
  cumulative_sum:
    dtypes: [{x: [float32, float64, int32, int64], out: x, versions: 11-}, {x: float16, out: x, versions: 14-}]
  reduce_mean:
    dtypes: {x: ieee, out: x}
    rows:
      floats.empty: {then: 0}
  reduce_logsumexp: {dtypes: {x: ieee, out: x}}
  softmax: {dtypes: {x: ieee}}
  log_softmax: {dtypes: {x: ieee}}
  layer_norm:
    about: &float32_epsilon A node holds `epsilon` as a float32, which shows in a float64 result.
    dtypes: {x: ieee, versions: 17-}
    works_in: float32
  rms_norm:
    about: *float32_epsilon
    dtypes: {x: ieee, versions: 23-}
    works_in: float32
  vecdot:
    dtypes: {x: [ieee, int32, int64], y: x, out: x, versions: 12-}
  matmul:
    dtypes:
      - {x: ieee, y: x, out: x}
      - {x: wide, y: x, out: x, versions: 9-}
      - {x: [int8, uint8], y: [int8, uint8], out: int32, versions: 10-}
  matmul_integer:
    dtypes: {x: [int8, uint8], y: [int8, uint8], versions: 10-}
  reduce_l1: *as_reduce_sum
  reduce_sum_square: *as_reduce_sum
  reduce_l2: {dtypes: {x: ieee, out: x}}
  reduce_log_sum: {dtypes: {x: ieee, out: x}}
  sum: {dtypes: {x: ieee}}
  mean: {dtypes: {x: computed}}
