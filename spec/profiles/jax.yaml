# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: jax
extends: default
kind: runtime
about: >-
  JAX under jit on XLA's CPU back end, with 64-bit types enabled. Casts cover every format that it has;
  other ops cover the usual integers and floats.
describes: jax 0.10.2 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32, uint64,
  float16, bfloat16, float32, float64, float8_e3m4, float8_e4m3, float8_e4m3fn, float8_e4m3fnuz, float8_e4m3b11fnuz,
  float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn]
groups:
  halves: [float16, bfloat16]
  flushed: [bfloat16, float32, float64]
  numbers: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, basic_float]
# XLA sets the processor's flush modes. So arithmetic and comparisons flush, and moving bits does not.
flush_subnormals: [flushed]

extra_precision:
  - {dtypes: bfloat16, held_in: float32, into: cast, why: "Under jit, a conversion to bfloat16 and back is dropped."}
  - &fused {dtypes: float32, held_in: float64, from: [multiply, square], into: [add, subtract],
            why: "Under jit, the two are fused."}
  - {<<: *fused, dtypes: float64, held_in: exact}

ops:
  cast:
    attributes: {saturate: absent, rounding: absent}
    through:
      - {out: halves, dtype: float32}
      - {dtypes: {x: integer}, out: float8_e8m0fnu, dtype: float32}
    flush_subnormals:
      - {dtypes: {x: float64}, out: not float64, inputs: flushed, result: flushed}
      - {dtypes: {x: not float64}, out: float64, inputs: flushed}
      - {dtypes: {x: float32}, out: bool, inputs: flushed}
      - {}  # every other cast works on the bits
    rows:
      to_float.nan: {out: not with_nan, then: {one_of: [-0, 0]}, why: XLA gives a zero.}
      to_float.underflow: {dtypes: {x: float64}, then: nan, why: "It rounds to zero, which this format spells as NaN."}

  isnan: &ordered {dtypes: {x: [bool, numbers]}}
  isinf: *ordered
  isfinite: *ordered
  signbit: &bits
    dtypes: {x: [bool, numbers]}
    flush_subnormals: []

  # Arithmetic
  add: &numbers {dtypes: {x: numbers}}
  subtract: *numbers
  multiply: *numbers
  divide: *numbers
  square: *numbers
  sqrt: *numbers
  reciprocal: *numbers
  ceil: *numbers
  floor: *numbers
  trunc: *numbers
  round: *numbers
  sign: *numbers
  negative: *bits
  abs: *bits
  copysign: *bits
  floor_divide:
    dtypes: {x: numbers}
    rows:
      integers.by_zero:
        - {out: signed_integer, x: nonzero, then: -2, why: "XLA gives -1, which is then rounded down."}
        - {out: signed_integer, x: zero, then: -1}
        - {out: unsigned_integer, then: max}
      floats.x_inf: {y: nonzero, then: nan, why: &by_fmod "It is (x - fmod(x, y)) / y, less 1 if the signs differ."}
      floats.by_inf:
        - {when: [{x: positive, y: -inf}, {x: negative, y: +inf}], then: -1, why: *by_fmod}
        - {x: zero, then: 0, sign: y, why: *by_fmod}
        - {when: [{x: positive, y: +inf}, {x: negative, y: -inf}], then: 0, sign: y, why: *by_fmod}
      floats.exact_zero: {then: 0, sign: y, why: *by_fmod}
      floats.exact: &rounds_twice {then: {ulps: 4}, why: "Each step is rounded, which shows in a large quotient."}
      floats.inexact: *rounds_twice
  trunc_divide:
    dtypes: {x: numbers integer}
    rows:
      integers.by_zero: {then: {first_held: [-1, max]}, why: XLA sets every bit.}
  fmod:
    dtypes: {x: numbers}
    flush_subnormals: []
    rows:
      floats.by_subnormal:
        before: by_zero
        out: flushed
        y: subnormal
        then: nan
        why: The C library compares y with zero, and then works on the bits.
  remainder:
    dtypes: {x: numbers}
    flush_subnormals: &results_only {result: flushed}
    tables:
      floats:
        about: fmod, plus y where the signs differ.
        dtypes: {x: float}
        steps:
          rest: {op: fmod, inputs: [x, y]}
        value: rest + y
        rows:
          nan: {when: [{rest: [nan, inf], y: any}, {y: nan}], then: nan}
          kept:
            when:
              - {rest: zero, y: any}
              - {rest: subnormal, y: any, out: flushed}
              - {rest: positive, y: +any}
              - {rest: negative, y: -any}
            then: rest
          by_unlike_inf: {y: inf, then: y}
          include: float_result
  pow:
    dtypes: {x: numbers}
    rows:
      floats.inexact: {then: {ulps: 1, absolute: 1.2e-38}, why: &edge A result at the edge of the subnormals may be flushed or not.}
      floats.inexact_wide: {then: {ulps: 2, absolute: 1.2e-38}, why: *edge}
      floats.inexact_float64: {then: {ulps: 4, absolute: 2.3e-308}, why: *edge}
      floats.subnormal:
        before: snan
        out: flushed
        some: subnormal
        then: unspecified
        why: &half_flushed The C library tests the bits in places and computes in others, so it flushes only in part.
    flush_subnormals: *results_only

  # Selection and comparison
  maximum: *ordered
  minimum: *ordered
  fmax:
    dtypes: {x: [bool, numbers]}
    flush_subnormals: []
    tables:
      all:
        about: A comparison and a choice, so y wins a tie.
        dtypes: {x: any}
        steps:
          beats:   {op: greater, inputs: [x, y]}
          missing: {op: isnan, inputs: [y]}
          wins:    {op: logical_or, inputs: [beats, missing]}
          chosen:  {op: where, inputs: [wins, x, y]}
  fmin:
    dtypes: {x: [bool, numbers]}
    flush_subnormals: []
    tables:
      all:
        about: A comparison and a choice, so y wins a tie.
        dtypes: {x: any}
        steps:
          beats:   {op: less, inputs: [x, y]}
          missing: {op: isnan, inputs: [y]}
          wins:    {op: logical_or, inputs: [beats, missing]}
          chosen:  {op: where, inputs: [wins, x, y]}
  clip: *ordered
  where: *bits
  relu: *numbers
  equal: *ordered
  not_equal: *ordered
  less: *ordered
  less_equal: *ordered
  greater: *ordered
  greater_equal: *ordered

  # Bits and logic
  bitwise_and: *ordered
  bitwise_or: *ordered
  bitwise_xor: *ordered
  bitwise_invert: *ordered
  bitwise_left_shift: *ordered
  bitwise_right_shift: *ordered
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
    dtypes: {x: [bool, numbers]}
    attributes: {select_last_index: absent}
  argmin: *index

  # Activations and transcendental ops
  exp: &library
    dtypes: {x: numbers}
    rows:
      floats.inexact: &halves {then: {ulps: 1}}
      floats.inexact_wide: &wide {then: {ulps: 12}}
      floats.inexact_float64: *wide
  log: *library
  cos: *library
  erf: *library
  rsqrt: *library
  sin: &identity_near_zero
    dtypes: {x: numbers}
    flush_subnormals: []
    rows:
      floats.subnormal:
        before: zero
        out: flushed
        x: subnormal
        then: {one_of: [x, {then: 0, sign: x}]}
        why: Most kernels hand a tiny x back, with no arithmetic to flush it.
      floats.inexact: {then: {ulps: 3}}
      floats.inexact_wide: *wide
      floats.inexact_float64: *wide
  tanh: *identity_near_zero
  expm1: *identity_near_zero
  log1p:
    dtypes: {x: numbers}
    rows:
      floats.inexact: *halves
      floats.inexact_wide: *wide
      floats.inexact_float64: {then: {ulps: 200}, why: The approximation is poor near -0.41.}
  log2:
    about: It is log(x) / log(2), each rounded, so even a power of two may be off.
    dtypes: {x: numbers}
    rows:
      floats.exact: &few {then: {ulps: 3}}
      floats.inexact: *few
      floats.inexact_wide: *wide
  atan2:
    dtypes: {y: numbers}
    flush_subnormals: *results_only
    rows:
      floats.subnormal:
        before: nan
        out: flushed
        some: subnormal
        then: unspecified
        why: *half_flushed
      floats.inexact: *halves
      floats.inexact_wide: {then: {ulps: 2}}
  softplus:
    dtypes: {x: numbers}
    rows:
      floats.inexact: *few
      floats.inexact_wide: *wide
  sigmoid:
    dtypes: {x: numbers}
    rows:
      floats.inexact:
        - {out: float16, then: {ulps: 3, absolute: 1.6e-5}, why: "It is 1 / (1 + exp(-x)) in the input's dtype, so 0 once exp overflows."}
        - {out: bfloat16, then: {ulps: 3}}
      floats.inexact_wide: *wide
  gelu:
    about: Each step of the formula is rounded to the input's dtype, and the one with tanh cancels below zero.
    attributes: {approximate: {default: tanh}}
    dtypes: {x: numbers}
    rows:
      by_erf.neg_inf: &inf_times_zero {then: nan, why: The formula multiplies -inf by 0.}
      by_tanh.neg_inf: *inf_times_zero
      by_erf.inexact: &cancels_halves
        - {out: float16, then: {ulps: 4, absolute: 1e-3}}
        - {out: bfloat16, then: {ulps: 4, absolute: 8e-3}}
      by_tanh.inexact: *cancels_halves
      by_erf.inexact_wide: &cancels {then: {ulps: 8, absolute: 2e-6}}
      by_tanh.inexact_wide: *cancels
      by_erf.inexact_float64: &cancels_float64 {then: {ulps: 8, absolute: 8e-15}}
      by_tanh.inexact_float64: *cancels_float64
  leaky_relu:
    dtypes: {x: numbers}
    flush_subnormals: *results_only
    attributes:
      # The slope is a Python float, which agrees with the float32 attribute only where both are exact.
      alpha: {dtypes: {x: float64}, values: [0.25, 3, -0.5, 0]}
    rows:
      floats.subnormal: {before: not_negative, out: flushed, x: subnormal, then: x, why: It compares equal to zero.}
      floats.inexact: {out: halves, then: {ulps: 1}, why: The slope is rounded to the input's dtype first.}

  # Sums
  reduce_sum: &summed
    dtypes: [{x: numbers, out: x}, {x: halves, out: float32}, {x: int32, out: int64}]
  reduce_prod: *summed
  cumulative_sum:
    <<: *summed
    works_in: &own_dtype [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
  reduce_mean:
    dtypes: [{x: basic_float, out: x}, {x: halves, out: float32}]
  reduce_logsumexp: {dtypes: {x: basic_float, out: x}, works_in: *own_dtype}
  softmax: {dtypes: {x: basic_float}, works_in: *own_dtype}
  log_softmax: {dtypes: {x: basic_float}, works_in: *own_dtype}
  layer_norm: {dtypes: {x: basic_float}, works_in: *own_dtype}
  vecdot: &products
    dtypes:
      - {x: numbers, y: x, out: x}
      - {x: [halves, float8_e4m3fn, float8_e5m2], y: x, out: float32}
      - {x: [int8, uint8], y: [int8, uint8], out: int32}
  matmul: *products
