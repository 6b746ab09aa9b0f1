# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: tvm
extends: default
kind: runtime
about: >-
  ONNX models through Relax's front end, compiled for llvm with no CPU named. Learned by `dtypespec probe`, then
  tidied. The fnuz formats and float8_e8m0fnu are left out, since TVM misreads ordinary values in them.
  Quantising is described for float32 scales only. A cell is unspecified where no rule fits.
describes: apache-tvm 0.27.0.post1 (llvm) on x86-64 Linux
only_listed_ops: true
dtypes: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, basic_float, float8_e4m3fn, float8_e5m2]

ops:
  abs: {dtypes: {x: [integer, basic_float]}}
  add: {dtypes: {x: [integer, basic_float]}}
  argmax: &as_argmax
    dtypes: {x: [integer, float64, float32, float16]}
    rows:
      all.empty: {then: unspecified, why: An empty list has no index and need not be refused.}
      all.last_nan: {dtypes: {x: float}, then: unspecified,
                     why: The index need not be that of a NaN.}
      all.first_nan: {dtypes: {x: float}, then: unspecified,
                      why: The index need not be that of a NaN.}
  argmin: *as_argmax
  bitwise_and: {dtypes: {x: integer}}
  bitwise_invert: {dtypes: {x: integer}}
  bitwise_left_shift: {}
  bitwise_or: {dtypes: {x: integer}}
  bitwise_right_shift: {}
  bitwise_xor: {dtypes: {x: integer}}
  cast:
    dtypes:
      - {x: [integer, bool, float64, float32, float16]}
      - {x: [bfloat16, float8], out: [float, bool]}
    attributes:
      saturate: {out: not float8, status: absent}
      rounding: absent
    through:
      - {dtypes: {x: [int32, int64, uint32, uint64, float64]}, out: bfloat16, dtype: float32}
      - {dtypes: {x: float}, out: [int32, uint32], dtype: int64}
      - {dtypes: {x: [float32, float16]}, out: [int8, uint8], dtype: int32}
      - {dtypes: {x: float16}, out: [int16, uint16], dtype: int32}
    rows:
      float_to_int.pos_inf: {then: 0}
      float_to_int.neg_inf: {then: 0}
      float_to_int.too_high:
        - {out: int64, then: min}
        - {out: uint64, then: 0x8000000000000000}
        - {out: narrow, then: unspecified, why: What a value above the range gives cannot be relied on.}
      float_to_int.too_low:
        - {dtypes: {x: float16}, out: uint64, then: wrapped}
        - {dtypes: {x: [float64, float32]}, out: [narrow, uint64], then: unspecified,
           why: What a value below the range gives cannot be relied on.}
  ceil: {dtypes: {x: basic_float}}
  clip:
    dtypes: {x: [integer, float64, float32, float16]}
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
      all.number: {dtypes: {x: float}, min: nan, then: unspecified,
                   why: What a NaN lower bound gives cannot be relied on.}
      all.nan: {dtypes: {x: float}, then: unspecified, why: What a NaN input or bound gives cannot be relied on.}
  cos: {dtypes: {x: basic_float}}
  dequantize: {dtypes: {x: [int8, int16, uint8, uint16], scale: float32}}
  divide: {dtypes: {x: basic_float}}
  equal: {dtypes: {x: [integer, basic_float]}}
  erf: {dtypes: {x: basic_float}}
  exp: {dtypes: {x: basic_float}}
  floor: {dtypes: {x: basic_float}}
  fmod:
    dtypes: {x: [integer, float64, float32, float16]}
    rows:
      integers.by_zero: &no_rule
        then: unspecified
        why: ONNX gives no rule. TVM's code traps, which is among its known deviations.
  gelu:
    dtypes: {x: basic_float}
    rows:
      by_erf.neg_inf: {then: nan}
      by_erf.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
      by_erf.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_erf.inexact:
        - {dtypes: {x: float16}, then: {ulps: 16, absolute: 1e-3}}
        - {dtypes: {x: bfloat16}, then: {ulps: 16, absolute: 1e-6}}
      by_tanh.neg_inf: {then: nan}
      by_tanh.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
      by_tanh.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_tanh.inexact:
        - {dtypes: {x: float16}, then: {ulps: 16, absolute: 1e-2}}
        - {dtypes: {x: bfloat16}, then: {ulps: 16, absolute: 1e-6}}
  greater: {dtypes: {x: [integer, basic_float]}}
  greater_equal: {dtypes: {x: [integer, basic_float]}}
  isinf: {dtypes: {x: [float64, float32, float16]}}
  isnan: {dtypes: {x: [float64, float32, float16]}}
  leaky_relu:
    dtypes: {x: basic_float}
    rows:
      floats.inexact: {dtypes: {x: [float64, float16]}, then: {ulps: 2}}
  less: {dtypes: {x: [integer, basic_float]}}
  less_equal: {dtypes: {x: [integer, basic_float]}}
  log: {dtypes: {x: basic_float}}
  logical_and: {}
  logical_not: {}
  logical_or: {}
  logical_xor: {}
  maximum: &as_maximum
    dtypes: {x: [integer, basic_float]}
    rows:
      all.nan: {then: y}
      all.mixed_zeros: {then: y}
  minimum: *as_maximum
  multiply: {dtypes: {x: [integer, basic_float]}}
  negative: {dtypes: {x: [signed_integer, basic_float]}}
  pow: {dtypes: {x: [float64, float32, float16]}}
  quantize:
    dtypes: {x: float32, scale: float32, zero_point: integer}
    rows:
      to_integer.nan: {then: max}
  reciprocal: {dtypes: {x: basic_float}}
  reduce_max: &as_reduce_max
    dtypes: {x: [integer not int16 not uint16, basic_float]}
  reduce_min: *as_reduce_max
  relu:
    dtypes: {x: [signed_integer, basic_float]}
    rows:
      all.nan: {then: 0}
  remainder:
    dtypes: {x: [integer, basic_float]}
    rows:
      integers.by_zero: *no_rule
  round: {dtypes: {x: basic_float}}
  sigmoid:
    dtypes: {x: basic_float}
    rows:
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-307}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-38}}
      floats.inexact:
        - {dtypes: {x: float16}, then: {ulps: 16, absolute: 1e-4}}
        - {dtypes: {x: bfloat16}, then: {ulps: 16, absolute: 1e-38}}
  sign:
    dtypes: {x: [basic_float, signed_integer]}
    rows:
      all.nan: {then: 0}
      all.zero: {then: 0}
  sin: {dtypes: {x: basic_float}}
  softplus:
    dtypes: {x: basic_float}
    flush_subnormals: basic_float
    rows:
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      floats.inexact:
        - {dtypes: {x: float16}, then: {ulps: 16, absolute: 1e-3}}
        - {dtypes: {x: bfloat16}, then: {ulps: 16, absolute: 1e-2}}
  sqrt: {dtypes: {x: basic_float}}
  subtract: {dtypes: {x: [integer, basic_float]}}
  tanh:
    dtypes: {x: basic_float}
    flush_subnormals: [float16, bfloat16]
    rows:
      floats.zero: {then: 0}
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-16}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-7}}
      floats.inexact:
        - {dtypes: {x: float16}, then: {ulps: 16, absolute: 1e-3}}
        - {dtypes: {x: bfloat16}, then: {ulps: 16, absolute: 1e-7}}
  trunc_divide:
    dtypes: {x: integer}
    rows:
      integers.by_zero: *no_rule
  where: {dtypes: {x: [bool, integer, basic_float]}}

  # Trigonometric and hyperbolic functions. Most do not compile for float16.
  tan:
    dtypes: {x: basic_float}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
      floats.inexact: {out: float16, then: {ulps: 2}}
  asin: &as_asin {dtypes: {x: basic_float not float16}}
  acos: *as_asin
  atan: *as_asin
  sinh:
    <<: *as_asin
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  cosh: *as_asin
  asinh: *as_asin
  acosh: *as_asin
  atanh:
    about: Its error is absolute, so a small x is lost.
    dtypes: {x: basic_float}
    rows:
      floats.zero: {then: 0}
      floats.inexact_float64: {then: {ulps: 16, absolute: 2e-16}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-7}}
      floats.inexact:
        - {out: float16, then: {ulps: 16, absolute: 5e-4}}
        - {out: bfloat16, then: {ulps: 1, absolute: 1e-7}}

  # More activations. Elu, Selu and ThresholdedRelu hold float32 constants, and so take no other dtype.
  elu:
    dtypes: {x: float32}
    rows:
      floats.not_negative: {x: -zero, then: 0}
      floats.neg_inf: {alpha: zero, then: 0}
      floats.exact_zero: &either_zero {then: {one_of: [0, -0]}}
      floats.inexact_wide: &cancels {then: {ulps: 16, absolute: 5e-7}, why: It takes exp(x) from 1.}
  selu:
    dtypes: {x: float32}
    rows:
      floats.neg_inf: {<<: *either_zero, gamma: zero}
      floats.exact_zero: *either_zero
      floats.inexact_wide: *cancels
  mish:
    about: A small exp(x) is lost when 1 is added.
    dtypes: {x: basic_float}
    rows:
      floats.neg_inf: &inf_times_zero {then: nan, why: The formula multiplies infinity by 0.}
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-14}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 2e-6}}
      floats.inexact:
        - {out: float16, then: {ulps: 16, absolute: 4e-3}}
        - {out: bfloat16, then: {ulps: 4, absolute: 3e-2}}
  prelu: {dtypes: {x: basic_float not bfloat16}}
  softsign:
    dtypes: {x: basic_float}
    rows:
      floats.inf: {then: nan, why: The formula divides infinity by infinity.}
      floats.inexact: {then: {ulps: 1}}
  hard_sigmoid:
    about: Only float32 is described.
    dtypes: {x: float32}
    rows:
      floats.nan: [{alpha: nonzero, then: 1}, {alpha: zero, then: {nearest: beta}}]
      floats.flat_inf: {then: {nearest: beta}, why: 0 * x is rewritten to 0.}
      floats.exact: &rounded_product {then: {ulps: 1, absolute: 1e-7}, why: The product is rounded before the sum.}
      floats.inexact_wide: *rounded_product
  hard_swish:
    dtypes: {x: basic_float}
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact: {then: {ulps: 2}}
  thresholded_relu: {dtypes: {x: float32}}
  shrink:
    about: Only float32 is described.
    dtypes: {x: float32}
    rows:
      floats.nan: {then: 0, why: NaN fails the comparison.}

  cast_like:
    about: It becomes a Cast, so `cast` has the other dtypes.
    dtypes: {x: &usual [int32, float32], like: *usual}
    attributes: {saturate: absent}
  dynamic_quantize_linear:
    dtypes: {x: float32}
    rows:
      scale.nan: &no_range {then: unspecified, why: A tensor with NaN or infinity has no range to scale by.}
      scale.not_finite: *no_range
      zero_point.not_finite: *no_range
      y.not_finite: *no_range
  max: &as_max
    about: Each number of inputs is compiled anew, so only two dtypes are described.
    dtypes: {x: [int32, float32]}
  min: *as_max

  # Sums. Each is worked out in the input's own dtype.
  reduce_sum: &as_reduce_sum
    dtypes: {x: [basic_float, int32, int64, uint32, uint64], out: x}
    works_in: &own_dtype [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
  reduce_prod: *as_reduce_sum
  cumulative_sum: *as_reduce_sum
  reduce_mean: &as_reduce_mean {dtypes: {x: basic_float, out: x}, works_in: *own_dtype}
  reduce_logsumexp: *as_reduce_mean
  softmax: &as_softmax {dtypes: {x: basic_float}, works_in: {out: float16, dtype: float16}}
  log_softmax: *as_softmax
  layer_norm: {dtypes: {x: [float16, float32]}}
  rms_norm: {dtypes: {x: basic_float}, works_in: float32}
  vecdot:
    dtypes: {x: [basic_float, int32, int64, uint32, uint64], y: x, out: x}
    works_in: *own_dtype
  matmul:
    dtypes:
      - {x: [basic_float, int32, int64, uint32, uint64], y: x, out: x}
      - {x: [int8, uint8], y: [int8, uint8], out: int32}
    works_in: *own_dtype
  matmul_integer:
    dtypes: {x: [int8, uint8], y: [int8, uint8]}
  reduce_l1: *as_reduce_sum
  reduce_sum_square: *as_reduce_sum
  reduce_l2: *as_reduce_mean
  reduce_log_sum: *as_reduce_mean
  sum: &as_sum
    about: Each number of inputs is compiled anew, so only float32 is described.
    dtypes: {x: float32}
  mean: *as_sum
