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
  nextafter: *bits
  nan_to_num: *bits
  ldexp:
    dtypes: {x: numbers}
    flush_subnormals: &results_only {result: flushed}
    rows:
      floats.subnormal: {before: zero, out: flushed, x: subnormal, then: x, why: It compares equal to zero.}
  frexp: *numbers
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
    flush_subnormals: *results_only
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
      floats.snan:
        out: float16
        when: [{x: +one, y: snan}, {x: snan, y: zero}]
        then: 1
        why: The processor's conversion to float32 makes the NaN quiet.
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
  reduce_any: &truth
    dtypes: {x: [bool, numbers]}
    flush_subnormals: [float32, float64]
  reduce_all: *truth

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
  acos: *library
  cbrt: *library
  sin: &identity_near_zero
    dtypes: {x: numbers}
    flush_subnormals: []
    rows:
      floats.subnormal: &tiny_x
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
  tan: *identity_near_zero
  atan: *identity_near_zero
  asinh: *identity_near_zero
  log1p:
    dtypes: {x: numbers}
    rows:
      floats.inexact: *halves
      floats.inexact_wide: *wide
      floats.inexact_float64: {then: {ulps: 200}, why: The approximation is poor near -0.41.}
  log2: &scaled_log
    about: It is log(x) / log(2), each rounded, so even a power of two may be off.
    dtypes: {x: numbers}
    rows:
      floats.exact: &few {then: {ulps: 3}}
      floats.inexact: *few
      floats.inexact_wide: *wide
  log10:
    <<: *scaled_log
    about: It is log(x) times a constant, each rounded, so even a power of ten may be off.
  exp2:
    dtypes: {x: numbers}
    tables:
      floats:
        about: It is exp(x * log(2)), each rounded, so even a whole x may give no power of two.
        dtypes: {x: float}
        steps:
          product: {op: multiply, inputs: [x, 0.6931471805599453]}
          power:   {op: exp, inputs: [product]}
  asin:
    <<: *identity_near_zero
    rows:
      floats.subnormal: *tiny_x
      floats.inexact: {then: {ulps: 3, absolute: 2.4e-38}, why: &halved "Half of the angle is computed, and may be flushed."}
      floats.inexact_wide: {then: {ulps: 12, absolute: 2.4e-38}, why: *halved}
      floats.inexact_float64: {then: {ulps: 12, absolute: 4.5e-308}, why: *halved}
  atanh:
    <<: *identity_near_zero
    rows:
      floats.subnormal: *tiny_x
      floats.inexact: *few
      floats.inexact_wide: *wide
      floats.inexact_float64: {then: {ulps: 200}, why: "It uses log1p, which is poor near -0.41."}
  acosh:
    dtypes: {x: numbers}
    rows: &several_steps
      floats.inexact: *few
      floats.inexact_wide: *wide
      floats.inexact_float64: *wide
  cosh:
    dtypes: {x: numbers}
    rows: &shifted
      floats.inexact: *halves
      floats.inexact_wide:
        - {x: "> -8 < 8", then: {ulps: 12}}
        - {x: ["<= -8", ">= 8"], then: {relative: 6e-6}, why: &shift "It takes exp(x - log(2)), and that difference is rounded."}
      floats.inexact_float64:
        - {x: "> -8 < 8", then: {ulps: 12}}
        - {x: ["<= -8", ">= 8"], then: {relative: 7e-14}, why: *shift}
  sinh:
    <<: *identity_near_zero
    rows: {<<: *shifted, floats.subnormal: *tiny_x}
  erfc:
    dtypes: {x: numbers}
    rows:
      floats.inexact: *halves
      floats.inexact_wide:
        - {x: "< 2", then: {ulps: 12}}
        - {x: ">= 2", then: {relative: 6e-6}, why: &squared "It takes exp(-x * x), and that square is rounded."}
      floats.inexact_float64:
        - {x: "< 2", then: {ulps: 12}}
        - {x: ">= 2", then: {relative: 7e-14}, why: *squared}
  hypot:
    about: It is the larger magnitude times sqrt(1 + ratio * ratio), each rounded.
    dtypes: {x: numbers}
    rows:
      floats.snan: {when: [{x: inf}, {y: inf}], then: inf, why: It tests for infinity last.}
      floats.overflow:
        - {out: float16, value: "< 0x1.008p16", then: &stops {one_of: [inf, max]}, why: &root "The root may round down."}
        - {out: bfloat16, value: "< 0x1.04p128", then: *stops, why: *root}
        - {out: float32, value: "< 0x1.000004p128", then: *stops, why: *root}
        - {out: float64, value: "< 0x1.0000000000002p1024", then: *stops, why: *root}
      floats.exact: {x: nonzero, y: nonzero, then: {ulps: 3}}
      floats.inexact: *few
      floats.inexact_wide: *few
  logaddexp:
    dtypes: {x: numbers}
    rows:
      floats.inexact:
        - {out: float16, value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 3, absolute: 0x1p-10},
           why: &near_zero "It is the larger input plus log1p(exp(-|x - y|)), which cancels near a result of 0."}
        - {out: bfloat16, value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 3, absolute: 0x1p-7}, why: *near_zero}
        - {when: &no_cancelling [{x: zero}, {y: zero}, {value: ["<= -1", ">= 1"]}], then: {ulps: 3}}
      floats.inexact_wide:
        - {value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 12, absolute: 0x1p-22}, why: *near_zero}
        - {when: *no_cancelling, then: {ulps: 12}}
      floats.inexact_float64:
        - {value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 12, absolute: 0x1p-51}, why: *near_zero}
        - {when: *no_cancelling, then: {ulps: 12}}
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
  prelu:
    dtypes: {x: numbers}
    flush_subnormals: []
    tables:
      floats:
        about: It is leaky_relu with an array of slopes. A subnormal x compares equal to zero, and is kept.
        dtypes: {x: float}
        steps:
          kept:   {op: greater_equal, inputs: [x, 0]}
          scaled: {op: multiply, inputs: [x, slope]}
          chosen: {op: where, inputs: [kept, x, scaled]}
  log_sigmoid: {dtypes: {x: numbers}, rows: *several_steps}
  softsign:
    dtypes: {x: numbers}
    rows:
      floats.inf: {then: nan, why: The formula divides infinity by infinity.}
      floats.inexact: *halves
      floats.inexact_wide: {then: {ulps: 2}}
  silu:
    dtypes: {x: numbers}
    attributes: {alpha: absent}
    rows:
      floats.lost_inf: *inf_times_zero
      <<: &lost_tail
        floats.inexact:
          - {out: float16, x: "< -9", then: {ulps: 3, absolute: 1.7e-4}, why: &tail "The factor of x underflows before the result does."}
          - {out: float16, x: ">= -9", then: {ulps: 3}}
          - {out: bfloat16, x: "< -87", then: {ulps: 3, absolute: 1.1e-36}, why: *tail}
          - {out: bfloat16, x: ">= -87", then: {ulps: 3, absolute: 1.2e-38}, why: *edge}
        floats.inexact_wide:
          - {x: "< -87", then: {ulps: 12, absolute: 1.1e-36}, why: *tail}
          - {x: ">= -87", then: {ulps: 12, absolute: 1.2e-38}, why: *edge}
        floats.inexact_float64:
          - {x: "< -708", then: {ulps: 12, absolute: 1.6e-305}, why: *tail}
          - {x: ">= -708", then: {ulps: 12, absolute: 2.3e-308}, why: *edge}
  mish:
    dtypes: {x: numbers}
    rows: {<<: *lost_tail, floats.neg_inf: *inf_times_zero}
  elu:
    dtypes: {x: numbers}
    attributes: &depth
      alpha: {dtypes: {x: float64}, values: [1, -2, 0]}  # as in leaky_relu
    rows:
      <<: *several_steps
      floats.not_negative: {x: zero, then: 0, sign: x * alpha, why: A zero takes the negative side's formula.}
  celu:
    about: It is max(x, 0) + alpha * expm1(min(x, 0) / alpha).
    dtypes: {x: numbers}
    attributes: *depth
    rows:
      floats.not_negative:
        - {alpha: zero, then: nan, why: It divides 0 by 0.}
        - {alpha: nonzero, x: zero, then: 0}
      floats.no_alpha: {then: 0}
      floats.inexact:
        - {out: float16, then: {ulps: 3, absolute: 6e-8}, why: &quotient "x / alpha may underflow or be flushed."}
        - {out: bfloat16, then: {ulps: 3, absolute: 2.4e-38}, why: *quotient}
      floats.inexact_wide: {then: {ulps: 12, absolute: 2.4e-38}, why: *quotient}
      floats.inexact_float64: {then: {ulps: 12, absolute: 4.5e-308}, why: *quotient}
  selu:
    dtypes: {x: numbers}
    attributes: {alpha: absent, gamma: absent}
    tables:
      floats:
        about: Its two constants are Python floats, which are rounded to the input's dtype, as each step is.
        dtypes: {x: float}
        steps:
          above:  {op: greater, inputs: [x, 0]}
          curve:  {op: expm1, inputs: [x]}
          low:    {op: multiply, inputs: [curve, 1.6732632423543772]}
          chosen: {op: where, inputs: [above, x, low]}
          scaled: {op: multiply, inputs: [chosen, 1.0507009873554805]}
  hard_sigmoid:
    dtypes: {x: numbers}
    attributes: {alpha: {default: 0.16666667, values: [0.16666667]}, beta: absent}
    tables:
      floats:
        about: The slope is 1/6 itself, and not the float32 next to it.
        dtypes: {x: float}
        value: (x + 3) / 6
        rows:
          nan:    {x: nan, then: nan}
          low:    {x: [-inf, "<= -3"], then: 0}
          high:   {x: [+inf, ">= 3"], then: 1}
          middle: {value: positive, then: {ulps: 2}}
  hard_swish:
    dtypes: {x: numbers}
    rows:
      floats.neg_inf: *inf_times_zero
      floats.exact: *few
      floats.inexact: *few
      floats.inexact_wide: *few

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
  reduce_l1: &norm {dtypes: {x: basic_float, out: x}}
  reduce_l2: *norm
  vecdot: &products
    dtypes:
      - {x: numbers, y: x, out: x}
      - {x: [halves, float8_e4m3fn, float8_e5m2], y: x, out: float32}
      - {x: [int8, uint8], y: [int8, uint8], out: int32}
  matmul: *products
