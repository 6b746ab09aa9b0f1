# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: onnxruntime
deviations:
- op: cast
  row: to_float.overflow
  from: [int32, uint32, float64, float32]
  to: [float8_e4m3fn, float8_e5m2]
  reason: Without `saturate`, some values past the limit give 448 in float8_e4m3fn, and NaN for infinity in float8_e5m2.

- op: cast
  row: to_float.overflow
  from: [int64, uint16, uint64, float16, bfloat16]
  to: [float8_e5m2]
  reason: Without `saturate`, some values past the limit give 448 in float8_e4m3fn, and NaN for infinity in float8_e5m2.

- op: cast
  row: to_float.inexact
  from: [float64]
  to: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  reason: It rounds twice, through float32, where ONNX rounds to the nearest.

- op: cast
  row: to_bool.zero
  from: [float8_e4m3fn, float8_e5m2]
  to: [bool]
  reason: -0 is true.

- op: cast
  row: to_bool.other
  from: [float8_e8m0fnu]
  to: [bool]
  reason: 2^-127, whose bits are all clear, is false.

- op: cast+cast
  row: to_float.inexact
  from: [int32, float64, float32]
  to: [int8]
  reason: The optimiser drops the cast in the middle, though it changes the value.

- op: cast+cast
  row: to_float.overflow
  from: [int32, float32]
  to: [int8]
  reason: The optimiser drops the cast in the middle, though it changes the value.

- op: cast+cast
  row: to_float.exact
  from: [float64]
  to: [int8]
  attrs: {via: float16}
  reason: The optimiser drops the cast in the middle, though it changes the value.

- op: cast+cast
  row: to_float.overflow
  from: [float64]
  to: [int8]
  attrs: {via: float16}
  reason: The optimiser drops the cast in the middle, though it changes the value.

- op: pow
  row: integers.in_range
  from: [int64]
  reason: A power above 2^53 is rounded to float64.

- op: quantize
  row: cast.to_float.exact
  from: ['float32,float32,float8_e4m3fn', 'float16,float16,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.exact
  from: ['float32,float32,float8_e4m3fnuz', 'float16,float16,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.exact
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.exact
  from: ['float32,float32,float8_e5m2fnuz', 'float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inexact
  from: ['float32,float32,float8_e4m3fn', 'float16,float16,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inexact
  from: ['float32,float32,float8_e4m3fnuz', 'float16,float16,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inexact
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inexact
  from: ['float32,float32,float8_e5m2fnuz', 'float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.zero
  from: ['float32,float32,float8_e4m3fn', 'float16,float16,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.zero
  from: ['float32,float32,float8_e4m3fnuz', 'float16,float16,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.zero
  from: ['float32,float32,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.zero
  from: ['float32,float32,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.nan
  from: ['float32,float32,float8_e4m3fn', 'float16,float16,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.nan
  from: ['float32,float32,float8_e4m3fnuz', 'float16,float16,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.nan
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.nan
  from: ['float32,float32,float8_e5m2fnuz', 'float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow
  from: ['float32,float32,float8_e4m3fn', 'float16,float16,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow
  from: ['float32,float32,float8_e4m3fnuz', 'float16,float16,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow
  from: ['float32,float32,float8_e5m2fnuz', 'float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inf_saturated
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inf_saturated
  from: ['float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.inf
  from: ['float32,float32,float8_e5m2', 'float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float16,float16,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.zero
  from: ['float16,float16,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored, so -0 is not turned into +0.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float32,float32,float8_e4m3fn']
  to: [float8_e4m3fn]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float32,float32,float8_e4m3fnuz']
  to: [float8_e4m3fnuz]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float32,float32,float8_e5m2']
  to: [float8_e5m2]
  reason: A float8 zero point is ignored.

- op: quantize
  row: cast.to_float.overflow_saturated
  from: ['float32,float32,float8_e5m2fnuz']
  to: [float8_e5m2fnuz]
  reason: A float8 zero point is ignored.

- op: reduce_max
  row: all.empty
  from: [bool]
  kind: refusal
  reason: An empty bool tensor is refused.

- op: reduce_min
  row: all.empty
  from: [bool]
  kind: refusal
  reason: An empty bool tensor is refused.

- op: trunc_divide
  row: integers.overflow
  from: [int32]
  forms: [alone, tail]
  kind: crash
  reason: The lowest integer divided by -1 kills the process with SIGFPE.

- op: trunc_divide
  row: integers.overflow
  from: [int64]
  kind: crash
  reason: The lowest integer divided by -1 kills the process with SIGFPE.

- op: where
  row: all.first
  from: ['bool,float64,float64']
  to: [float64]
  reason: A -0 that is taken from the first branch becomes +0.

- op: where
  row: all.first
  from: ['bool,float32,float32']
  to: [float32]
  reason: A -0 that is taken from the first branch becomes +0.

- op: where
  row: all.first
  from: ['bool,float16,float16']
  to: [float16]
  reason: A -0 that is taken from the first branch becomes +0.
