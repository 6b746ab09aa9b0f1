# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: executorch
extends: default
kind: runtime
about: >-
  ExecuTorch's CPU kernels, as its Python wheel registers them. It has none for fmax, fmin, copysign, signbit, exp2,
  erfc, hypot, nextafter, ldexp, frexp or quantisation.
describes: executorch 1.5.1 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [bool, uint8, int8, int16, int32, int64, float16, bfloat16, float32, float64]
groups:
  halves: [float16, bfloat16]

ops:
  # These four also get C++ tests.
  cast:
    binding:
      executorch_kernel: to_copy_out
      executorch_parameters: bool, std::optional<executorch::aten::MemoryFormat>
    attributes: {saturate: absent, rounding: absent}
    through: {out: halves, dtype: float32}
    rows:
      float_to_int.nan: &plain_conversion
        then: undefined
        why: The kernel is a static_cast, which C++ leaves undefined out of range.
      float_to_int.pos_inf: *plain_conversion
      float_to_int.neg_inf: *plain_conversion
      float_to_int.too_high: *plain_conversion
      float_to_int.too_low: *plain_conversion

  isinf:
    binding: {executorch_kernel: isinf_out}
    attributes: {detect_positive: absent, detect_negative: absent}

  isnan:
    binding: {executorch_kernel: isnan_out}

  relu:
    binding: {executorch_kernel: relu_out}
    rejects: {x: bool}
    rows:
      all.neg_zero: {then: -0, why: The kernel keeps every x that is not below zero.}

  cast_like:
    dtypes: {x: [float32, float16, int32, bool], like: [float32, float16, int32, bool]}
    attributes: {saturate: absent}

  # Arithmetic
  add: {}
  subtract: {}
  multiply: {}
  divide: {}
  negative: {}
  square: {}
  sqrt: {}
  reciprocal: {}
  abs: {}
  sign:
    rows:
      all.zero: {then: 0}
  ceil: {}
  floor: {}
  trunc: {}
  round: {}
  floor_divide:
    rows:
      integers.by_zero: &refused {then: error, why: The kernel looks for a zero divisor.}
      floats.x_inf: {then: nan, why: The quotient is derived from fmod.}
      floats.by_inf:
        when: [{x: positive, y: -inf}, {x: negative, y: +inf}]
        then: -1
        why: The quotient is taken to be just below zero, as in Python.
      floats.exact: &rounds_twice {out: [float32, float64], then: {ulps: 4}, why: "x - fmod(x, y) is rounded, which shows in a large quotient."}
      floats.inexact: *rounds_twice
  trunc_divide:
    tables:
      floats:
        about: The quotient is rounded before it is truncated.
        dtypes: {x: float}
        steps:
          quotient: {op: divide, inputs: [x, y]}
          whole:    {op: trunc, inputs: [quotient]}
    through: &in_float32 {dtypes: {x: halves}, dtype: float32}
    rows:
      integers.by_zero: *refused
  remainder:
    rows:
      integers.by_zero: *refused
      floats.zero_by_inf: {then: x}
      floats.exact_zero: {then: 0, sign: x, why: A zero from fmod is not adjusted.}
  fmod:
    rows:
      integers.by_zero: {then: unspecified, why: A NaN is cast to the integer.}
  pow:
    through: {dtypes: {x: float16}, dtype: float32}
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
      integers.zero_to_negative: {then: unspecified, why: An infinity is cast to the integer.}

  # Selection and comparison
  maximum: &extreme
    rows:
      all.mixed_zeros: {then: {one_of: [x, y]}, why: A vector's body and its tail pick different zeros.}
  minimum: *extreme
  clip: {}
  where: {}
  equal: {}
  not_equal: {}
  less: {}
  less_equal: {}
  greater: {}
  greater_equal: {}
  isfinite: {}
  nan_to_num: {}

  # Bits and logic
  bitwise_and: {}
  bitwise_or: {}
  bitwise_xor: {}
  bitwise_invert: {}
  bitwise_left_shift:
    rows:
      integers.negative_count: &plain_shift {then: undefined, why: The kernel is C++'s operator.}
      integers.past_width: *plain_shift
  bitwise_right_shift:
    rows:
      integers.negative_count: *plain_shift
      integers.negative_count_sign: *plain_shift
      integers.past_width: *plain_shift
      integers.past_width_sign: *plain_shift
  logical_and: {}
  logical_or: {}
  logical_xor: {}
  logical_not: {}

  # Reductions
  reduce_max: &reduction
    rows:
      all.empty: {then: error, why: "An exported program is refused. Called directly, the kernel aborts."}
  reduce_min: *reduction
  argmax: &index
    dtypes: {x: numeric}
    attributes: {select_last_index: absent}
  argmin: *index
  reduce_any: &truth
    about: For uint8 the result is a uint8, so that is left out.
    <<: *reduction
    dtypes: {x: not uint8}
  reduce_all: *truth

  # Activations and transcendental ops
  exp: &library
    through: *in_float32
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  expm1: *library
  log: *library
  log1p: *library
  log2: *library
  sin: *library
  cos: *library
  tanh: *library
  tan: *library
  asin: *library
  acos: *library
  atan: *library
  sinh: *library
  cosh: *library
  asinh: *library
  acosh: *library
  atanh: *library
  log10: *library
  logaddexp:
    <<: *library
    rows:
      floats.inexact_wide:
        then: {ulps: 2, absolute: 1.2e-7}
        why: &near_zero It is max(x, y) + log1p(exp(-abs(x - y))), which cancels where the result is near zero.
      floats.inexact_float64: {then: {ulps: 4, absolute: 2.3e-16}, why: *near_zero}
  erf: *library
  rsqrt: *library
  atan2:
    through: {dtypes: {y: halves}, dtype: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  softplus:
    about: Export writes it as log1p(exp(x)), and as x above 20.
    through: *in_float32
    rows:
      floats.inexact_wide: {then: {ulps: 3}}
      floats.inexact_float64: {x: +above_one, then: {ulps: 4, absolute: 2.1e-9}, why: Above 20 the result is x.}
  sigmoid:
    rows:
      floats.inexact_wide:
        then: {ulps: 4, absolute: 3e-39}
        why: &overflows It is 1 / (1 + exp(-x)), so 0 once exp overflows.
      floats.inexact_float64: {then: {ulps: 4, absolute: 6e-309}, why: *overflows}
      floats.inexact: {then: {ulps: 1, absolute: 3e-39}, why: *overflows}
  gelu:
    rows:
      by_erf.neg_inf: &inf_times_zero {then: nan, why: The formula multiplies -inf by 0.}
      by_tanh.neg_inf: *inf_times_zero
      by_erf.inexact_wide: &cancels {then: {ulps: 8, absolute: 2e-6}, why: The formula cancels below zero.}
      by_tanh.inexact_wide: *cancels
      by_erf.inexact: &cancels_halves {then: {ulps: 1, absolute: 2e-6}}
      by_tanh.inexact: *cancels_halves
      by_erf.inexact_float64: &cancels_float64 {then: {ulps: 8, absolute: 2e-15}}
      by_tanh.inexact_float64: *cancels_float64
  leaky_relu:
    attributes:
      # The kernel keeps a double, which agrees with the float32 attribute only where both are exact.
      alpha: {dtypes: {x: float64}, values: [0.25, 3, -0.5, 0]}
    rows:
      floats.inexact: {out: halves, then: {ulps: 1}, why: The slope is rounded to the input's dtype first.}
  prelu:
    dtypes: {x: float}
    rows:
      floats.not_negative:
        - {x: zero, slope: finite, then: 0, sign: x * slope, why: &sloped A zero is multiplied by the slope.}
        - {x: zero, slope: [nan, inf], then: nan, why: *sloped}
  silu:
    <<: *library
    attributes: {alpha: absent}
    rows:
      floats.lost_inf: {then: nan, why: The formula divides -inf by inf.}
      floats.inexact_wide:
        then: {ulps: 4, absolute: 2.7e-37}
        why: &silu It is x / (1 + exp(-x)), so 0 once exp overflows.
      floats.inexact_float64: {then: {ulps: 4, absolute: 4e-306}, why: *silu}
  elu:
    <<: *library
    attributes:
      alpha: {dtypes: {x: float64}, values: [1, -2, 0]}  # a double, as in leaky_relu
  celu:
    <<: *library
    attributes:
      alpha: [{dtypes: {x: float64}, values: [1, -2]}, {values: [1, 0.3, -2]}]  # 0 is refused
  selu:
    <<: *library
    attributes: {alpha: absent, gamma: absent}
    tables:
      float64:
        about: The two constants are not rounded to float32.
        dtypes: {x: float64}
        value: 1.0507009873554805 * (max(x, 0) + 1.6732632423543772 * expm1(min(x, 0)))
        rows:
          nan:     {x: nan, then: nan}
          kept:    {x: [zero, +inf], then: x}
          neg_inf: {x: -inf, then: {nearest: -1.7580993408473766}, why: It is the product of the two doubles.}
          include: transcendental_result
  mish:
    <<: *library
    rows:
      floats.neg_inf: *inf_times_zero
      floats.inexact_wide:
        then: {ulps: 4, absolute: 3e-43}
        why: &mish Far below zero, x multiplies an exp(x) that is subnormal.
      floats.inexact_float64: {then: {ulps: 4, absolute: 8e-321}, why: *mish}
  softsign:
    tables:
      floats:
        about: It is three ops, and each one rounds.
        dtypes: {x: float}
        steps:
          magnitude: {op: abs, inputs: [x]}
          divisor:   {op: add, inputs: [magnitude, 1]}
          quotient:  {op: divide, inputs: [x, divisor]}
  log_sigmoid:
    <<: *library
    rows:
      floats.pos_inf: {then: 0, why: &log_sigmoid "It is min(x, 0) - log1p(exp(-abs(x))), so +0 once exp underflows."}
      floats.inexact_wide: {then: {ulps: 3, absolute: 1.5e-45}, why: *log_sigmoid}
      floats.inexact_float64: {then: {ulps: 4, absolute: 5e-324}, why: *log_sigmoid}
  hard_sigmoid:
    through: *in_float32
    attributes: {alpha: {status: absent, default: 0.16666667}, beta: absent}
    tables:
      floats:
        about: It multiplies by 1 / 6 in the input's dtype, after it has added 3.
        dtypes: {x: float}
        steps:
          shifted: {op: add, inputs: [x, 3]}
          held:    {op: clip, inputs: [shifted, 0, 6]}
        value: held / 6
        rows:
          nan:     {x: any, held: [nan, inf], then: nan}
          zero:    {x: any, held: zero, then: 0}
          nonzero: {x: any, value: any, then: {ulps: 1}}
  hard_swish:
    <<: *library
    rows:
      floats.neg_inf: *inf_times_zero
      floats.high: {x: finite, then: {ulps: 1}, why: x is multiplied by 6 and then divided by it.}
      floats.inexact_wide: {then: {ulps: 2}}
  thresholded_relu:
    attributes:
      alpha: {dtypes: {x: float64}, values: [1, 0, -2]}  # a double, as in leaky_relu
  shrink:
    attributes:
      # hardshrink rounds lambd to the input's dtype.
      lambd: {dtypes: {x: not float32}, values: [0.5, 0]}
    rows:
      floats.exact_zero:
        x: -finite
        bias: nonzero
        then: {one_of: [0, -0]}
        why: The tail of softshrink's loop multiplies x by 0.

  # Sums. A program with an empty list is refused when it is exported.
  reduce_sum:
    dtypes: &summed [{x: numeric, out: x}, {x: halves, out: float32}, {x: int32, out: int64}]
    rows: &no_empty {floats.empty: {then: error}, integers.empty: {then: error}}
  reduce_prod:
    dtypes: *summed
    works_in: &own_dtype [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
    rows: *no_empty
  cumulative_sum: {dtypes: *summed, works_in: *own_dtype}
  reduce_mean:
    dtypes: [{x: float, out: x}, {x: halves, out: float32}]
  reduce_l1: &norm
    dtypes: {x: float, out: x}
    rows:
      floats.empty: {then: error}
  reduce_l2: *norm
  reduce_logsumexp: {dtypes: {x: float, out: x}}
  softmax: {}
  log_softmax: {dtypes: {x: [halves, float32]}}
  layer_norm: {}
  rms_norm: {}
  vecdot:
    about: It multiplies in the input's dtype, and then sums.
    dtypes: {x: float, y: x, out: x}
    works_in: *own_dtype
    rows:
      floats.no_terms: &no_terms {before: nan, has: nothing, addend: any, then: error}
  matmul:
    dtypes: {x: numeric, y: x, out: x}
    rows:
      floats.no_terms: *no_terms
      integers.empty: {then: error}
