# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: onnxruntime
extends: default
kind: runtime
about: >-
  ONNX Runtime's CPU provider, with its default graph optimisations. Learned by `dtypespec probe`, then tidied.
  Left out: dequantising int32, and quantising with a scale of another dtype than the input's.
  A cell is unspecified where no rule fits.
describes: onnxruntime 1.32.0 (CPUExecutionProvider) on x86-64 Linux
only_listed_ops: true
dtypes: [bool, integer, basic_float, float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu]
groups:
  ieee: [float16, float32, float64]
  packed: [int2, int4, uint2, uint4]
  unpacked: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]

extra_precision:
  - {dtypes: float16, held_in: float32, why: A run of float16 nodes is computed in float32 and rounded at its end.}

ops:
  abs: &as_abs
    dtypes: {x: [unpacked, ieee]}
  add: *as_abs
  argmax: &as_argmax
    dtypes: {x: [int8, int32, int64, uint8, ieee]}
    rows:
      all.last_nan: {dtypes: {x: float}, then: unspecified, why: No rule fits.}
      all.first_nan: {dtypes: {x: float}, then: unspecified, why: No rule fits.}
  argmin: *as_argmax
  bitwise_and: &as_bitwise_and
    dtypes: {x: unpacked}
  bitwise_invert: *as_bitwise_and
  bitwise_left_shift: *as_bitwise_and
  bitwise_or: *as_bitwise_and
  bitwise_right_shift: *as_bitwise_and
  bitwise_xor: *as_bitwise_and
  cast:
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
        - {dtypes: {x: float64}, out: packed, then: unspecified, why: No rule fits.}
        - {dtypes: {x: float8_e8m0fnu}, out: uint32, then: 0}
        - {dtypes: {x: basic_float}, out: uint32, then: {one_of: [0, wrapped]}}
      float_to_int.too_low:
        - {dtypes: {x: not float64}, out: packed, then: wrapped}
        - {dtypes: {x: [float8, float16]}, out: [uint32, uint64], then: wrapped}
        - {dtypes: {x: [float32, bfloat16]}, out: uint32, then: {one_of: [wrapped, 0x80000000]}}
        - {dtypes: {x: [float32, bfloat16]}, out: uint64, then: unspecified, why: No rule fits.}
        - {dtypes: {x: float64}, out: [packed, uint32, uint64], then: unspecified, why: No rule fits.}
      to_float.below_zero: {saturate: true, then: min}
      to_float.underflow: {saturate: false, then: nan}
      to_float.inexact: {out: float8_e8m0fnu, saturate: false, value: fringe, then: nan}
  ceil: {dtypes: {x: ieee}}
  clip:
    dtypes: {x: [int8, int32, int64, uint8, uint32, uint64, ieee]}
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
      all.nan: {x: [finite, inf], then: unspecified, why: No rule fits a NaN bound.}
  cos:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
    rows:
      floats.inexact_float64: {then: {ulps: 4096}}
  dequantize: {dtypes: {x: integer not int32, scale: [float32, float16]}}
  divide: {dtypes: {x: ieee}}
  equal:
    dtypes: {x: [bool, unpacked, ieee]}
  erf:
    dtypes: {x: [float32, float16]}
    through: {dtypes: {x: float16}, dtype: float32}
  exp:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
  floor: {dtypes: {x: ieee}}
  fmod: &as_fmod
    dtypes: {x: [unpacked, ieee]}
    rows:
      integers.by_zero: {then: error}
  gelu:
    dtypes: {x: [float32, float16]}
    rows:
      by_erf.neg_inf: {then: nan}
      by_erf.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_erf.inexact: {then: {ulps: 2}}
      by_tanh.neg_inf: {then: nan}
      by_tanh.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      by_tanh.inexact: {then: {ulps: 8}}
  greater: *as_abs
  greater_equal: *as_abs
  isinf: {dtypes: {x: float not float8_e8m0fnu}}
  isnan: {dtypes: {x: float not float8_e8m0fnu}}
  leaky_relu: {dtypes: {x: [float32, float16]}, through: float32}
  less: *as_abs
  less_equal: *as_abs
  log:
    dtypes: {x: ieee}
    through: {dtypes: {x: float16}, dtype: float32}
  logical_and: {}
  logical_not: {}
  logical_or: {}
  logical_xor: {}
  maximum:
    dtypes: {x: [int8, int32, int64, uint8, uint32, uint64, ieee]}
    rows:
      all.mixed_zeros: {then: {one_of: [0, -0]}}
  minimum:
    dtypes: {x: [int8, int32, int64, uint8, uint32, uint64, ieee]}
    rows:
      all.mixed_zeros: {then: {one_of: [0, -0]}}
  multiply: *as_abs
  negative:
    dtypes: {x: [int8, int16, int32, int64, ieee]}
  pow:
    dtypes: {x: [int32, int64, ieee]}
    rows:
      integers.zero_to_negative: {then: min}
      integers.overflow: {then: {one_of: [min, wrapped]}, why: A scalar exponent of 3 wraps.}
  quantize:
    dtypes: [{x: float32, scale: float32}, {x: float16, scale: float16}]
    rows:
      to_integer.nan: {then: min}
  reciprocal: {dtypes: {x: ieee}}
  reduce_max: &as_reduce_max
    dtypes: {x: [bool, int8, int32, int64, uint8, ieee]}
    rows:
      all.nan: {dtypes: {x: float}, then: unspecified, why: No rule fits.}
  reduce_min: *as_reduce_max
  relu:
    dtypes: {x: [int8, int32, ieee]}
    rows:
      all.neg_zero: {then: x}
  remainder: *as_fmod
  round: {dtypes: {x: ieee}}
  sigmoid:
    dtypes: {x: ieee}
    flush_subnormals: [float64, float32]
    rows:
      floats.inexact_float64: {then: {ulps: 16, absolute: 1e-15}}
      floats.inexact_wide: {then: {ulps: 16, absolute: 1e-6}}
      floats.inexact: {then: {ulps: 2}}
  sign:
    dtypes: {x: [basic_float, unpacked]}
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
  subtract: *as_abs
  tanh:
    dtypes: {x: ieee}
    rows:
      floats.inexact_wide: {then: {ulps: 128, absolute: 1e-38}}
      floats.inexact: {then: {ulps: 1}}
  trunc_divide:
    dtypes: {x: unpacked}
    rows:
      integers.by_zero: {then: error}
  where:
    dtypes: {x: [int8, int32, int64, uint8, uint32, ieee]}
