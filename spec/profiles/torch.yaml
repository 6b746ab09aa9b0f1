# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: torch
extends: default
kind: runtime
about: PyTorch's eager CPU kernels.
describes: torch 2.13.0 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, bfloat16, float32, float64,
  float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu]
groups:
  halves: [float16, bfloat16]
  one_nan: [fnuz, float8_e8m0fnu]
  # The dtypes that have arithmetic. The wider unsigned integers and float8 are mostly for storage.
  numbers: [uint8, int8, int16, int32, int64, basic_float]

ops:
  cast:
    attributes:
      saturate: [{out: float8_e4m3fn, status: absent, default: true}, absent]
      rounding: absent
    through:
      - {out: [halves, float8], dtype: float32}
      - {dtypes: {x: float}, out: [int8, int16, uint16], dtype: int32}
      - {dtypes: {x: float}, out: uint8, dtype: int64}
    rows:
      float_to_int.neg_inf:
        - {out: signed_integer, then: min, why: x86 gives the lowest integer for whatever it cannot convert.}
        - &to_uint32
          out: uint32
          then: {one_of: [0, 0x80000000, max]}
          why: &unsigned AVX2 has only signed conversions, which a vector's body and tail use differently; AVX-512 gives max.
        - {out: uint64, then: {one_of: [0x8000000000000000, max]}, why: *unsigned}
      float_to_int.nan:
        - {dtypes: {x: not one_nan}, out: signed_integer, then: min}
        - {dtypes: {x: one_nan}, out: signed_integer, then: {one_of: [0, min]}, why: The decoder's NaN is a constant that the compiler may fold.}
        - *to_uint32
        - {out: uint64, then: {one_of: [0x8000000000000000, 0, max]}, why: *unsigned}
      float_to_int.pos_inf:
        - {out: signed_integer, then: min}
        - {out: [uint32, uint64], then: {one_of: [0, max]}, why: *unsigned}
      float_to_int.too_high:
        - {out: signed_integer, then: min}
        - {out: uint32, then: {one_of: [wrapped, 0, max]}, why: *unsigned}
        - {out: uint64, then: {one_of: [0, max]}, why: *unsigned}
      float_to_int.too_low:
        - {out: uint32, then: {one_of: [wrapped, 0, 0x80000000, max]}, why: *unsigned}
        - {out: uint64, then: {one_of: [wrapped, 0x8000000000000000, max]}, why: *unsigned}
    tables:
      to_exponent:
        about: Keeps float32's exponent, rounded, and drops the sign.
        dtypes: {x: any, out: float8_e8m0fnu}
        value: abs(x)
        rows:
          not_finite: {x: [nan, inf], then: nan}
          zero: {x: zero, then: smallest}
          include: float_result

  cast_like:
    dtypes: {x: [bool, numbers], like: [bool, numbers]}
    attributes: {saturate: absent}

  isnan: {}
  isinf:
    dtypes: {x: [bool, integer, basic_float, float8_e5m2]}
    attributes:  # isposinf and isneginf take no float8
      detect_positive: {dtypes: {x: float8}, status: absent}
      detect_negative: {dtypes: {x: float8}, status: absent}
  isfinite: {dtypes: {x: [bool, integer, basic_float, float8_e5m2, float8_e8m0fnu]}}
  signbit: &not_float8 {dtypes: {x: not float8}}

  # Arithmetic
  add: &numbers {dtypes: {x: numbers}}
  subtract: *numbers
  multiply:
    rows:
      floats.overflow: {out: float8_e4m3fn, then: max, sign: value, why: It saturates as a cast does.}
  divide: *numbers
  negative: *numbers
  abs: {dtypes: {x: [numbers, float8 signed_float]}}
  square: *numbers
  sqrt:
    dtypes: {x: basic_float}
    rows:
      floats.inexact: {out: [float32, float64], then: {ulps: 1}, why: MKL's square root is not correctly rounded.}
  reciprocal: *numbers
  copysign: *numbers
  nextafter: &floats {dtypes: {x: basic_float}}
  ldexp: *floats
  frexp: *floats
  nan_to_num: {dtypes: {x: [bool, numbers]}}
  ceil: *not_float8
  floor: *not_float8
  trunc: *not_float8
  round: *not_float8
  sign:
    dtypes: {x: numbers}
    rows:
      all.nan: {then: 0, why: It is (0 < x) - (x < 0).}
      all.zero: {then: 0}
  floor_divide:
    dtypes: {x: numbers}
    rows:
      integers.by_zero: &refused {then: error, why: The kernel looks for a zero divisor.}
      floats.x_inf: {y: nonzero, then: nan, why: The quotient is derived from fmod.}
      floats.by_inf:
        when: [{x: positive, y: -inf}, {x: negative, y: +inf}]
        then: -1
        why: The quotient is taken to be just below zero, as in Python.
      floats.exact: &rounds_twice {then: {ulps: 4}, why: "x - fmod(x, y) is rounded, which shows in a large quotient."}
      floats.inexact: *rounds_twice
  trunc_divide:
    dtypes: {x: numbers}
    tables:
      floats:
        about: The quotient is rounded before it is truncated.
        dtypes: {x: float}
        steps:
          quotient: {op: divide, inputs: [x, y]}
          whole:    {op: trunc, inputs: [quotient]}
    rows:
      integers.by_zero: *refused
  remainder:
    dtypes: {x: numbers}
    rows:
      integers.by_zero: *refused
      floats.zero_by_inf: {then: x}
      floats.exact_zero: {then: 0, sign: x, why: A zero from fmod is not adjusted.}
  fmod:
    dtypes: {x: numbers}
    rows:
      integers.by_zero: *refused
  pow:
    dtypes: {x: numbers}
    through: &widens_quietly {dtypes: {x: float16}, dtype: float32}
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
            then: {one_of: [nan, 1]}
            why: A vector's body takes a signalling NaN for a quiet one, and its tail does not.
          nan:    {x: any, y: any, narrow: nan, then: nan}
          number: {x: any, y: any, narrow: [finite, inf], then: narrow}
    rows:
      floats.snan:
        when: [{x: +one, y: snan}, {x: snan, y: zero}]
        then: {one_of: [nan, 1]}
        why: A vector's body takes a signalling NaN for a quiet one.
      floats.inexact_wide: {then: {ulps: 2}}

  # Selection and comparison
  maximum: &extreme
    dtypes: {x: [bool, numbers]}
    rows:
      all.mixed_zeros: &either {then: {one_of: [x, y]}, why: A vector's body and its tail pick different zeros.}
  minimum: *extreme
  fmax: &c_extreme
    dtypes: {x: [bool, numbers]}
    rows:
      all.x_nan: {x: snan, then: {one_of: [y, nan]}, why: &signals "C's function gives NaN for a signalling NaN, unless a conversion has made it quiet."}
      all.y_nan: {y: snan, then: {one_of: [x, nan]}, why: *signals}
      all.mixed_zeros: *either
  fmin: *c_extreme
  clip: *numbers
  where: {}
  relu:
    dtypes: {x: numbers}
    rejects: {x: bool}
    rows:
      all.neg_zero: {then: -0, why: The kernel keeps every x that is not below zero.}
  equal: {}
  not_equal: {}
  less: &ordered {dtypes: {x: [bool, numbers]}}
  less_equal: *ordered
  greater: *ordered
  greater_equal: *ordered

  # Bits and logic
  bitwise_and: {}
  bitwise_or: {}
  bitwise_xor: {}
  bitwise_invert: *ordered
  bitwise_left_shift: *numbers
  bitwise_right_shift: *numbers
  logical_and: {}
  logical_or: {}
  logical_xor: {}
  logical_not: {}

  # Reductions
  reduce_max: &reduction
    dtypes: {x: [bool, numbers]}
    rows:
      all.empty: {then: error}
  reduce_min: *reduction
  argmax: &index
    dtypes: {x: numbers}
    attributes: {select_last_index: absent}
  argmin: *index
  reduce_any: &truth
    about: For uint8 the result is a uint8, so that is left out.
    dtypes: {x: [bool, numbers not uint8]}
  reduce_all: *truth

  # Activations and transcendental ops
  exp: &library
    dtypes: {x: basic_float}
    through: &in_float32 {dtypes: {x: halves}, dtype: float32}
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
  exp2: *library
  log10: *library
  erfc: *library
  hypot:
    <<: *library
    through: *widens_quietly
    tables:
      widened:
        about: It works in float32, and widens by moving bits, so a signalling NaN stays one.
        dtypes: {x: bfloat16}
        steps:
          wide_x: {op: cast, inputs: [x], dtype: float32}
          wide_y: {op: cast, inputs: [y], dtype: float32}
          wide:   {op: hypot, inputs: [wide_x, wide_y]}
          narrow: {op: cast, inputs: [wide], dtype: x}
        rows:
          snan:
            when: [{x: inf, y: snan}, {x: snan, y: inf}]
            narrow: any
            then: {one_of: [nan, inf]}
            why: A vector's body takes a signalling NaN for a quiet one, and its tail does not.
          nan:    {x: any, y: any, narrow: nan, then: nan}
          number: {x: any, y: any, narrow: [finite, inf], then: narrow}
    rows:
      floats.snan:
        when: [{x: inf, y: snan}, {x: snan, y: inf}]
        then: {one_of: [nan, inf]}
        why: A vector's body takes a signalling NaN for a quiet one.
      floats.inexact_wide: {then: {ulps: 2}}
  logaddexp:
    <<: *library
    rows:
      floats.inexact_wide:
        then: {ulps: 2, absolute: 1.2e-7}
        why: &near_zero It is max(x, y) + log1p(exp(-abs(x - y))), which cancels where the result is near zero.
      floats.inexact_float64: {then: {ulps: 4, absolute: 2.3e-16}, why: *near_zero}
  erf:
    dtypes: {x: basic_float}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
      floats.inexact: {then: {ulps: 1, absolute: 6e-7}, why: The halves use a polynomial with a bound on its absolute error.}
  rsqrt:
    dtypes: {x: basic_float}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
      floats.inexact: {then: {ulps: 1}, why: A vector's tail rounds the root before it divides.}
  softplus:
    dtypes: {x: basic_float}
    through: *in_float32
    rows:
      floats.inexact_wide: {then: {ulps: 3}}
      floats.inexact_float64: {x: +above_one, then: {ulps: 4, absolute: 2.1e-9}, why: Above 20 the result is x.}
  atan2:
    dtypes: {y: basic_float}
    through: {dtypes: {y: halves}, dtype: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 2}}
  sigmoid:
    dtypes: {x: basic_float}
    rows:
      floats.inexact_wide:
        then: {ulps: 4, absolute: 3e-39}
        why: &overflows It is 1 / (1 + exp(-x)), so 0 once exp overflows.
      floats.inexact_float64: {then: {ulps: 4, absolute: 6e-309}, why: *overflows}
      floats.inexact: {then: {ulps: 1, absolute: 3e-39}, why: *overflows}
  gelu:
    dtypes: {x: basic_float}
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
    dtypes: {x: basic_float}
    through: *in_float32
    attributes:
      # The kernel keeps a double, which agrees with the float32 attribute only where both are exact.
      alpha: {dtypes: {x: float64}, values: [0.25, 3, -0.5, 0]}
    rows:
      floats.not_negative: {x: zero, then: 0, sign: x * alpha, why: A zero is multiplied by the slope.}
  prelu:
    dtypes: {x: basic_float}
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
    dtypes: {x: basic_float}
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
    dtypes: {x: basic_float}
    through: *in_float32
    attributes: {alpha: {status: absent, default: 0.16666667}, beta: absent}
    tables:
      floats:
        about: It divides by 6, which is not quite to multiply by a float32 alpha.
        dtypes: {x: float}
        steps:
          shifted:  {op: add, inputs: [x, 3]}
          held:     {op: clip, inputs: [shifted, 0, 6]}
          quotient: {op: divide, inputs: [held, 6]}
  hard_swish:
    <<: *library
    rows:
      floats.neg_inf: *inf_times_zero
      floats.high: {x: finite, then: {ulps: 1}, why: x is multiplied by 6 and then divided by it.}
      floats.inexact_wide: {then: {ulps: 2}}
  thresholded_relu:
    dtypes: {x: basic_float}
    attributes:
      alpha: {dtypes: {x: float64}, values: [1, 0, -2]}  # a double, as in leaky_relu
  shrink:
    dtypes: {x: basic_float}
    attributes:
      # hardshrink rounds lambd to the input's dtype.
      lambd: {dtypes: {x: not float32}, values: [0.5, 0]}
    rows:
      floats.exact_zero:
        x: -finite
        bias: nonzero
        then: {one_of: [0, -0]}
        why: The tail of softshrink's loop multiplies x by 0.

  quantize:
    dtypes: {x: float32, scale: float32, zero_point: [int8, uint8]}
    attributes: {saturate: absent}
    tables:
      by_reciprocal:
        about: Multiplies by the reciprocal of the scale, and adds the zero point before it rounds.
        dtypes: {x: float32, scale: float32, zero_point: [int8, uint8], out: zero_point}
        steps:
          inverse:  {op: reciprocal, inputs: [scale]}
          offset:   {op: cast, inputs: [zero_point], dtype: scale}
          quotient: {op: fma, inputs: [x, inverse, offset]}
        value: round(quotient)
        rows:
          nan: {quotient: nan, then: {one_of: [0, max]}, why: The kernels for a scale per channel and per tensor differ.}
          include: quantize.to_integer
  dequantize:
    dtypes: {x: [int8, uint8, int32], scale: float32}
    tables:
      int32:
        about: x and the zero point are rounded to float32 first.
        dtypes: {x: int32, scale: float32, out: scale}
        steps:
          converted:  {op: cast, inputs: [x], dtype: scale}
          offset:     {op: cast, inputs: [zero_point], dtype: scale}
          difference: {op: subtract, inputs: [converted, offset]}
          product:    {op: multiply, inputs: [difference, scale]}

  # Sums
  reduce_sum: &summed
    dtypes:
      - {x: numbers, out: x}
      - {x: halves, out: float32}
      - {x: [int8, uint8, int16], out: int32}
      - {x: int32, out: int64}
  reduce_prod:
    <<: *summed
    works_in: &own_dtype [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
  cumulative_sum: *summed
  reduce_mean:
    dtypes: [{x: basic_float, out: x}, {x: halves, out: float32}]
  reduce_l1: &norm {dtypes: {x: basic_float, out: x}}
  reduce_l2: *norm
  reduce_logsumexp: {dtypes: {x: basic_float, out: x}, works_in: *own_dtype}
  softmax: {dtypes: {x: basic_float}}
  log_softmax: {dtypes: {x: basic_float}}
  layer_norm: {dtypes: {x: basic_float}}
  rms_norm: {dtypes: {x: basic_float}}
  vecdot:
    about: It multiplies in the input's dtype, and then sums.
    dtypes: {x: basic_float, y: x, out: x}
    works_in: *own_dtype
  matmul:
    dtypes: [{x: numbers, y: x, out: x}, {x: [int8, uint8], y: int8, out: int32}]
