# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: executorch-xnnpack
extends: executorch
kind: runtime
about: >-
  The calls that ExecuTorch's XnnpackPartitioner, with its default settings, hands whole to XNNPACK. XNNPACK picks its
  kernels by the processor.
describes: executorch 1.5.1 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [float16, float32]
flush_subnormals: [float32]

ops:
  # Arithmetic
  add: {}
  subtract: {}
  multiply: {}
  divide: {}
  square: {}
  negative: {}
  abs: {flush_subnormals: []}
  ceil: {}
  floor: {}
  sqrt:
    rows:
      floats.exact: &estimated {out: float32, then: {ulps: 2}, why: It refines the processor's estimate of 1 / sqrt(x).}
      floats.inexact:
        - *estimated
        - {out: float16, then: {ulps: 1}}

  # Selection
  maximum: {}
  minimum: {}
  relu:
    rows:
      all.neg_zero: {out: float16, then: 0}

  # Activations and transcendental ops. XNNPACK has its own approximations, for float16 too.
  exp:
    through: &own_kernel {dtypes: {x: float16}, dtype: float16}
    rows:
      floats.inexact_wide: {then: {ulps: 64}, why: "x * log2(e) is rounded, so the error grows with x."}
      floats.inexact: {then: {ulps: 5}}
  log:
    through: *own_kernel
    rows:
      floats.inexact_wide: {then: {ulps: 4, absolute: 2.4e-7}, why: Near 1 the bound is on the absolute error.}
      floats.inexact: &one_ulp {then: {ulps: 1}}
  sin: &periodic
    through: *own_kernel
    rows:
      floats.inexact_wide: {then: {ulps: 4, absolute: 4e-7}, why: The bound near a zero is on the absolute error.}
      floats.inexact: *one_ulp
  cos: *periodic
  tanh:
    through: *own_kernel
    rows:
      floats.inexact_wide: {then: {ulps: 4}}
      floats.inexact: *one_ulp
  rsqrt:
    through: *own_kernel
    rows:
      floats.inexact: *one_ulp
  sigmoid:
    rows:
      floats.inexact_wide: {then: {ulps: 4, absolute: 1.5e-38}, why: A subnormal number on the way is flushed.}
      floats.inexact: {then: {ulps: 4, absolute: 6.2e-5}, why: A result below the smallest normal float16 may be 0.}
  gelu: {dtypes: {x: float32}}
  leaky_relu:
    flush_subnormals: [{result: float32}]
    rows:
      floats.flushed:
        before: not_negative
        when: [{x: -zero}, {x: -subnormal, out: float32}]
        then: 0
        sign: x * alpha
        why: The sign bit decides what is multiplied by the slope.
  silu:
    dtypes: {x: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 4, absolute: 1.4e-36}, why: It is x times XNNPACK's sigmoid.}
  hard_swish:
    through: *own_kernel
    rows:
      floats.high: {x: finite, out: float16, then: {ulps: 1}}
      floats.exact: {then: {ulps: 2}, why: It multiplies by a rounded 1 / 6.}
      floats.inexact_wide: {then: {ulps: 2, absolute: 1.2e-7}, why: &cancels x / 6 + 1 / 2 cancels near -3.}
      floats.inexact: {then: {ulps: 2, absolute: 1e-3}, why: *cancels}

  # Sums
  softmax:
    works_in: {dtypes: {x: float16}, dtype: float16}
