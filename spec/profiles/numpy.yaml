# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: numpy
extends: default
kind: runtime
about: >-
  NumPy, with ml_dtypes for the formats that it lacks. Casts and classification cover all of those;
  arithmetic covers bfloat16 and the two OCP float8 formats. The bounds leave room for the AVX-512 loops.
describes: numpy 2.4.6 and ml_dtypes 0.7.0 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32, uint64,
  float16, bfloat16, float32, float64, float8_e3m4, float8_e4m3, float8_e4m3fn, float8_e4m3fnuz, float8_e4m3b11fnuz,
  float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu, float6_e2m3fn, float6_e3m2fn, float4_e2m1fn]
groups:
  native: [float16, float32, float64]
  small: [float16, bfloat16, float8_e4m3fn, float8_e5m2]
  numbers: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, basic_float, float8_e4m3fn, float8_e5m2]

ops:
  cast:
    attributes: {saturate: absent, rounding: absent}
    through: {dtypes: {x: native}, out: [int8, uint8, int16, uint16], dtype: int32}
    tables:
      native_to_int:
        about: NumPy's own types use the processor's conversion.
        dtypes: {x: native, out: [int32, int64]}
        rounding: toward_zero
        rows:
          not_finite: {x: [nan, inf], then: min, why: x86 gives the lowest integer for whatever it cannot convert.}
          out_of_range: {value: out_of_range, then: min}
          in_range: {value: in_range, then: rounded}
      native_to_unsigned:
        about: AVX2 has only signed conversions, which a vector's body and tail use differently. AVX-512 gives max.
        dtypes: {x: native, out: [uint32, uint64]}
        rounding: toward_zero
        rows:
          pos_inf: {x: +inf, then: {one_of: [0, max]}}
          not_finite_32: {x: [nan, -inf], out: uint32, then: {one_of: [0, 0x80000000, max]}}
          not_finite_64: {x: [nan, -inf], then: {one_of: [0x8000000000000000, max]}}
          too_high: {value: above_range, then: {one_of: [wrapped, 0, max]}}
          too_low_32: {value: below_range, out: uint32, then: {one_of: [wrapped, 0, 0x80000000, max]}}
          too_low_64: {value: below_range, then: {one_of: [wrapped, 0x8000000000000000, max]}}
          in_range: {value: in_range, then: rounded}
    rows:
      float_to_int.nan: &zero {then: 0, why: ml_dtypes gives 0 for whatever does not fit.}
      float_to_int.pos_inf: *zero
      float_to_int.neg_inf: *zero
      float_to_int.too_high: *zero
      float_to_int.too_low: *zero
      to_float.nan:
        - {dtypes: {x: not fnuz}, out: not with_nan, then: 0, sign: -x, why: ml_dtypes gives a zero of the other sign.}
        - {dtypes: {x: fnuz}, out: not with_nan, then: 0, why: ml_dtypes takes this NaN to be negative.}

  isnan: {}
  isinf: {}
  isfinite: {}
  signbit:
    rows:
      all.pos_nan: {dtypes: {x: fnuz}, then: true, why: The top bit of this NaN is set.}

  # Arithmetic
  add: &numbers {dtypes: {x: numbers}}
  subtract: *numbers
  multiply: *numbers
  divide: *numbers
  negative: *numbers
  abs: *numbers
  square: *numbers
  sqrt: *numbers
  reciprocal: *numbers
  copysign: *numbers
  nextafter: *numbers
  ldexp: *numbers
  frexp: *numbers
  nan_to_num:
    about: It does not take ml_dtypes' formats for floats, and returns them as they are.
    dtypes: {x: [bool, numbers not float, native]}
  ceil: *numbers
  floor: *numbers
  trunc: *numbers
  round: *numbers
  sign:
    dtypes: {x: numbers}
    rows:
      all.zero: {dtypes: {x: native}, then: 0}
  fmod: *numbers
  remainder: *numbers
  floor_divide:
    dtypes: {x: numbers}
    rows:
      floats.x_inf: {y: nonzero, then: nan, why: The quotient is derived from fmod.}
      floats.by_inf:
        when: [{x: positive, y: -inf}, {x: negative, y: +inf}]
        then: -1
        why: The quotient is taken to be just below zero, as in Python.
      floats.exact: &rounds_twice {out: [float32, float64], then: {ulps: 4}, why: "x - fmod(x, y) is rounded, which shows in a large quotient."}
      floats.inexact: *rounds_twice
  pow:
    dtypes: {x: numbers}
    through: &widens_quietly {dtypes: {x: [float8_e4m3fn, float8_e5m2]}, dtype: float32}
    tables:
      halves:
        about: It works in float32, and widens by moving bits, so a signalling NaN stays one.
        dtypes: {x: [float16, bfloat16]}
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
        when: [{x: +one, y: snan}, {x: snan, y: zero}]
        then: {one_of: [nan, 1]}
        why: Some loops take a signalling NaN for a quiet one.
      floats.inexact_wide: {then: {ulps: 4}}
      integers.zero_to_negative: &refused {then: error, why: An integer may not be raised to a negative power.}
      integers.unit_to_negative: *refused
      integers.negative_exponent: *refused

  # Selection and comparison
  maximum: &extreme
    dtypes: {x: [bool, numbers]}
    rows:
      all.mixed_zeros: &either {then: {one_of: [x, y]}, why: "The zeros compare equal, and each loop picks its own."}
  minimum: *extreme
  fmax: &c_extreme
    dtypes: {x: [bool, numbers]}
    rows:
      all.x_nan: {x: snan, out: [float32, float64], then: {one_of: [y, nan]}, why: &signals "A vector's tail calls C's function, which gives NaN for a signalling NaN."}
      all.y_nan: {y: snan, out: [float32, float64], then: {one_of: [x, nan]}, why: *signals}
      all.mixed_zeros: *either
  fmin: *c_extreme
  clip:
    about: ml_dtypes has no loop for clip, so its floats would give float32.
    dtypes: {x: [numbers integer, native]}
  where: &ordered {dtypes: {x: [bool, numbers]}}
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
  reduce_any: *ordered
  reduce_all: *ordered

  # Transcendental ops
  exp: &library
    dtypes: {x: numbers}
    through: {dtypes: {x: small}, dtype: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 4}}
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
  cbrt:
    <<: *library
    rows:
      floats.exact: {out: [float32, float64], then: {ulps: 4}, why: The C library may miss a result that the dtype holds.}
      floats.inexact_wide: {then: {ulps: 4}}
  exp2: *library
  log10: *library
  hypot:
    <<: *library
    through: *widens_quietly
    tables:
      halves:
        about: It works in float32, and widens by moving bits, so a signalling NaN stays one.
        dtypes: {x: [float16, bfloat16]}
        steps:
          wide_x: {op: cast, inputs: [x], dtype: float32}
          wide_y: {op: cast, inputs: [y], dtype: float32}
          wide:   {op: hypot, inputs: [wide_x, wide_y]}
          narrow: {op: cast, inputs: [wide], dtype: x}
        rows:
          snan:
            when: [{x: inf, y: snan}, {x: snan, y: inf}]
            narrow: any
            then: nan
            why: C's function gives NaN for a signalling NaN.
          nan:    {x: any, y: any, narrow: nan, then: nan}
          number: {x: any, y: any, narrow: [finite, inf], then: narrow}
  logaddexp:
    <<: *library
    rows:
      floats.inexact_wide:
        - {value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 4, absolute: 0x1p-23},
           why: &cancels "It is the larger input plus log1p(exp(-|x - y|)), which cancels near a result of 0."}
        - {when: [{x: zero}, {y: zero}, {value: ["<= -1", ">= 1"]}], then: {ulps: 4}}
      floats.inexact_float64:
        {value: "> -1 < 1", x: nonzero, y: nonzero, then: {ulps: 4, absolute: 0x1p-52}, why: *cancels}
  atan2:
    dtypes: {y: numbers}
    through: {dtypes: {y: small}, dtype: float32}
    rows:
      floats.inexact_wide: {then: {ulps: 4}}

  # Sums. NumPy has no softmax and no layer norm. A product of ml_dtypes' formats comes out as a float32.
  reduce_sum: &summed
    dtypes:
      - {x: numbers not float8, out: x}
      - {x: small, out: float32}
      - {x: [int8, uint8, int16], out: int32}
      - {x: int32, out: int64}
  reduce_prod: *summed
  cumulative_sum:
    <<: *summed
    about: Each result is the one before it plus an element, in the result's dtype.
    works_in: [{out: float16, dtype: float16}, {out: bfloat16, dtype: bfloat16}]
  reduce_mean:
    dtypes: [{x: basic_float, out: x}, {x: small, out: float32}]
  reduce_l1: &norm {dtypes: {x: native, out: x}}
  reduce_l2: *norm
  vecdot: &products
    dtypes:
      - {x: [native, numbers not float], y: x, out: x}
      - {x: bfloat16, y: x, out: float32}
      - {x: [int8, uint8], y: [int8, uint8], out: int32}
      - {x: int16, y: x, out: int32}
  matmul: *products
