# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: rten
extends: default
kind: runtime
about: >-
  The Rust runtime rten, on one-op ONNX models. Its casts are Rust's `as`. It holds bool and indices in int32,
  and this profile reads them by value.
describes: rten 0.25.0 on x86-64 Linux with AVX2, built by examples/runners/rten
only_listed_ops: true
groups:
  computed: [int32, float32]
  held: [bool, int8, uint8, int32, float32]

ops:
  cast:
    dtypes: {x: held, out: held}
    attributes: {saturate: absent, rounding: absent}
  cast_like:
    dtypes: {x: held, like: held}
    attributes: {saturate: absent}

  # Arithmetic
  abs: &computed {dtypes: {x: computed}}
  negative: *computed
  sign: *computed
  add: *computed
  subtract: *computed
  multiply: *computed
  divide: &float32 {dtypes: {x: float32}}
  reciprocal: *float32
  sqrt: *float32
  ceil: *float32
  floor: *float32
  round: *float32
  trunc_divide:
    dtypes: {x: int32}
    rows:
      integers.by_zero: &refused {then: error, why: The op looks for a zero divisor first.}
  fmod:
    dtypes: {x: computed}
    rows:
      integers.by_zero: *refused
  remainder:
    dtypes: {x: computed}
    rows:
      integers.by_zero: *refused
      floats.zero_by_inf: {then: x}
      floats.exact_zero: {then: 0, sign: x, why: A zero from Rust's % is not adjusted.}
  pow:
    dtypes: {x: computed}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
      integers.zero_to_negative: {then: max, why: A negative power is taken in float32 and cast back.}

  # Selection and comparison
  maximum: &extreme
    dtypes: {x: computed}
    rows:
      all.mixed_zeros: {then: x, why: The zeros compare equal.}
  minimum: *extreme
  max: *computed
  min: *computed
  clip:
    dtypes: {x: computed}
    tables:
      all:
        about: Two comparisons, so a NaN in x or min gives a bound.
        dtypes: {x: numeric}
        steps:
          is_above: {op: greater, inputs: [x, min]}
          raised:   {op: where, inputs: [is_above, x, min]}
          is_below: {op: less, inputs: [raised, max]}
          lowered:  {op: where, inputs: [is_below, raised, max]}
  where: {dtypes: {x: [bool, computed]}}
  equal: *computed
  less: *computed
  less_equal: *computed
  greater: *computed
  greater_equal: *computed
  isnan: *float32
  isinf:
    dtypes: {x: float32}
    attributes: {detect_positive: absent, detect_negative: absent}
  logical_and: &bool {dtypes: {x: bool}}
  logical_or: *bool
  logical_xor: *bool
  logical_not: *bool

  # Reductions
  reduce_max: *computed
  reduce_min: *computed
  argmax: &index
    dtypes: {x: computed}
    attributes: {select_last_index: absent}
  argmin: *index

  # Activations and transcendental ops. Several are polynomials with a bound on their absolute error.
  relu:
    dtypes: {x: float32}
    rows:
      all.nan: {then: 0, why: "It is Rust's f32::max, which drops a NaN."}
      all.neg_zero: {then: {one_of: [0, -0]}, why: Rust leaves the maximum of two zeros open.}
  leaky_relu: *float32
  exp:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  log: *float32
  sin:
    dtypes: {x: float32}
    rows:
      floats.zero: {then: {one_of: [x, 0]}, why: A vector with a large element takes another path.}
      floats.inexact_wide: {then: {ulps: 1, absolute: 4e-7}}
  cos:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 1, absolute: 5e-7}}
  tanh:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 4}}
  erf:
    dtypes: {x: float32}
    rows:
      floats.zero: {then: 0}
      floats.inexact_wide: {then: {ulps: 1, absolute: 7e-7}}
  sigmoid:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 5, absolute: 3e-39}, why: "It is 1 / (1 + exp(-x)), so 0 once exp overflows."}
  softplus:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  gelu:
    dtypes: {x: float32}
    rows:
      by_erf.neg_inf: &inf_times_zero {then: nan, why: The formula multiplies -inf by 0.}
      by_tanh.neg_inf: *inf_times_zero
      by_erf.inexact_wide: &cancels {then: {ulps: 8, absolute: 2e-6}}
      by_tanh.inexact_wide: *cancels

  tan: *float32
  asin: *float32
  acos: *float32
  atan: *float32
  sinh:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  cosh: *float32
  asinh:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  acosh:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 16}}
  atanh:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 16}}
  silu:
    dtypes: {x: float32}
    rows:
      floats.lost_inf: *inf_times_zero
      floats.inexact_wide:
        then: {ulps: 128, absolute: 1e-35}
        why: The sigmoid magnifies the rounding of alpha * x, and is 0 once exp overflows.
  elu:
    dtypes: {x: float32}
    rows:
      floats.exact_zero: {then: {one_of: [0, -0]}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 2e-7}, why: It takes 1 from exp(x).}
  prelu: *float32
  hard_sigmoid:
    dtypes: {x: float32}
    rows:
      floats.exact: &rounded_product {then: {ulps: 1, absolute: 1e-7}, why: The product is rounded before the sum.}
      floats.inexact_wide: *rounded_product
  hard_swish:
    dtypes: {x: float32}
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide: {then: {ulps: 2, absolute: 2e-7}, why: The formula cancels near -3.}

  quantize:
    dtypes: {x: float32, scale: float32, zero_point: [int8, uint8]}
    attributes: {saturate: absent}
    tables:
      by_reciprocal:
        about: Multiplies by the reciprocal of the scale, which rounds once more than a division.
        dtypes: {x: float32, scale: float32, zero_point: [int8, uint8], out: zero_point}
        steps:
          inverse:  {op: reciprocal, inputs: [scale]}
          quotient: {op: multiply, inputs: [x, inverse]}
        value: round(quotient) + zero_point
        rows:
          nan: {quotient: nan, then: 0, why: The sum with the zero point is cast with `as`.}
          include: quantize.to_integer
  dequantize:
    dtypes: {x: [int8, uint8, int32], scale: float32}
    tables:
      int32:
        about: The difference wraps, and is rounded before it is scaled.
        dtypes: {x: int32, scale: float32, out: scale}
        steps:
          difference: {op: subtract, inputs: [x, zero_point]}
          converted:  {op: cast, inputs: [difference], dtype: scale}
          product:    {op: multiply, inputs: [converted, scale]}
  dynamic_quantize_linear:
    dtypes: {x: float32}
    rows:
      scale.nan: &no_range {then: unspecified, why: A tensor with NaN or infinity has no range to scale by.}
      scale.not_finite: *no_range
      zero_point.not_finite: *no_range
      y.not_finite: *no_range

  # Sums
  sum: *computed
  mean: *float32
  reduce_l1: &along_rows {dtypes: {x: computed, out: x}}
  reduce_sum_square: *along_rows
  reduce_l2: {dtypes: {x: float32, out: x}}
