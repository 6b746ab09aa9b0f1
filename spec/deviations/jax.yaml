# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: jax
deviations:
- op: abs+sqrt
  row: floats.nonzero
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: add
  row: floats.exact_zero
  from: [float64, float32, float16, bfloat16]
  forms: [constant, literal]
  reason: x + 0 is rewritten to x, which keeps -0 and subnormals, and constant folding does not flush.

- op: add
  row: floats.neg_zeros
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: cast
  row: float_to_int.in_range
  from: [float4_e2m1fn]
  to: [int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64]
  reason: 6, the largest value, is taken for infinity and gives the largest integer.

- op: cast
  row: to_float.inexact
  from: [float64, float32, bfloat16]
  to: [float8_e8m0fnu]
  reason: A value just above 2^-127 rounds up to 2^-126.

- op: cast
  row: to_float.zero
  from: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32, uint64, float64, float8_e4m3fn,
    float8_e4m3fnuz, float8_e4m3b11fnuz, float8_e5m2fnuz, float4_e2m1fn]
  to: [float8_e8m0fnu]
  forms: [constant]
  reason: Constant folding treats zero, NaN and negative numbers in float8_e8m0fnu otherwise than the kernel.

- op: cast
  row: to_float.below_zero
  from: [int2, int4, int8, int16, int32, int64, float8_e4m3fn, float8_e4m3fnuz, float8_e4m3b11fnuz, float8_e5m2fnuz,
    float4_e2m1fn]
  to: [float8_e8m0fnu]
  forms: [constant]
  reason: Constant folding treats zero, NaN and negative numbers in float8_e8m0fnu otherwise than the kernel.

- op: cast
  row: to_float.inexact
  from: [int32, int64, uint32, uint64]
  to: [bfloat16, float8_e8m0fnu]
  forms: [constant]
  reason: Constant folding rounds a wide integer to bfloat16 once, where the kernel rounds twice.

- op: cast
  row: to_bool.zero
  from: [float64, float32]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: cast
  row: to_float.underflow
  from: [float64]
  to: [float8_e8m0fnu]
  forms: [constant]
  reason: Constant folding treats zero, NaN and negative numbers in float8_e8m0fnu otherwise than the kernel.

- op: cast
  row: to_float.nan
  from: [float8_e8m0fnu]
  to: [float64, float32, float16, bfloat16, float8_e3m4, float8_e4m3, float8_e5m2]
  forms: [constant]
  reason: Constant folding treats zero, NaN and negative numbers in float8_e8m0fnu otherwise than the kernel.

- op: cast+cast
  row: to_float.zero
  from: [float32]
  reason: A round trip through float64 is removed, and with it the flush.

- op: clip
  row: minimum.all.y_wins
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding neither flushes subnormals nor ranks the two zeros.

- op: clip
  row: minimum.all.x_by_inf
  from: [float64, float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding neither flushes subnormals nor ranks the two zeros.

- op: clip
  row: minimum.all.mixed_zeros
  from: [float64, float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding neither flushes subnormals nor ranks the two zeros.

- op: clip
  row: minimum.all.x_wins
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding neither flushes subnormals nor ranks the two zeros.

- op: copysign
  row: floats.number
  from: [float32, bfloat16]
  forms: [number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: copysign
  row: floats.sign_of_nan
  from: [float32]
  forms: [number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: divide
  row: floats.inexact
  from: [float64, float32, float16, bfloat16]
  forms: [scalar, number, constant]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and may be flushed. Constant
    folding does not flush subnormals.

- op: divide
  row: floats.zero
  from: [float64, float32, bfloat16]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals, and nor does a rewrite such as x * 1 to x.

- op: divide
  row: floats.by_zero
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: divide
  row: floats.indeterminate
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: divide
  row: floats.exact
  from: [float32]
  forms: [scalar, number]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and may be flushed.

- op: divide
  row: floats.x_inf
  from: [float32]
  forms: [scalar, number]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and may be flushed.

- op: equal
  row: all.equal
  from: [float64, float32]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: equal
  row: all.equal
  from: [bfloat16]
  to: [bool]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals.

- op: erf
  row: floats.zero
  from: [float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: erf
  row: floats.zero
  from: [float64]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: exp
  row: floats.inexact_wide
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: exp
  row: floats.inexact
  from: [bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: exp
  row: floats.inexact_float64
  from: [float64]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: floor_divide
  row: floats.exact
  from: [float32, float16]
  forms: [constant]
  reason: With constants, the quotient is off at the ends of the range.

- op: floor_divide
  row: floats.inexact
  from: [float32]
  forms: [constant]
  reason: With constants, the quotient is off at the ends of the range.

- op: fmax
  row: where.all.second
  from: [float64, float32, bfloat16]
  forms: [scalar, number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmax
  row: where.all.first
  from: [float32]
  forms: [scalar, number, literal]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmin
  row: where.all.first
  from: [float64, bfloat16]
  forms: [scalar, number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmin
  row: where.all.second
  from: [float64, float32, bfloat16]
  forms: [scalar, number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmin
  row: where.all.first
  from: [float32]
  forms: [scalar, number, literal]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmod
  row: floats.exact
  from: [float32]
  forms: [number, literal]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmod
  row: floats.by_inf
  from: [float32]
  forms: [number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: fmod
  row: floats.exact
  from: [bfloat16]
  forms: [number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: gelu
  row: by_erf.zero
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: gelu
  row: by_tanh.zero
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: greater
  row: all.equal
  from: [float64, float32, bfloat16]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: greater_equal
  row: all.equal
  from: [float64, float32, bfloat16]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: less
  row: all.equal
  from: [float64, float32, bfloat16]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: less_equal
  row: all.equal
  from: [float64, float32, bfloat16]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: log
  row: floats.zero
  from: [float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: log1p
  row: floats.zero
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: log2
  row: floats.zero
  from: [float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: maximum
  row: all.x_wins
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: maximum
  row: all.y_wins
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: maximum
  row: all.mixed_zeros
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: maximum
  row: all.x_by_inf
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: maximum
  row: all.y_by_inf
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: minimum
  row: all.x_wins
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: minimum
  row: all.y_wins
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: minimum
  row: all.mixed_zeros
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: minimum
  row: all.x_by_inf
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: minimum
  row: all.y_by_inf
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: multiply
  row: floats.zero
  from: [float64, float32, bfloat16]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals, and nor does a rewrite such as x * 1 to x.

- op: multiply
  row: floats.inexact
  from: [float64]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: multiply
  row: floats.zero_times_inf
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: not_equal
  row: all.equal
  from: [float64, float32]
  to: [bool]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: not_equal
  row: all.equal
  from: [bfloat16]
  to: [bool]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals.

- op: pow
  row: floats.snan
  from: [float32]
  forms: [constant, literal]
  reason: With a constant base of 1 or exponent of 0, a signalling NaN gives 1.

- op: pow
  row: integers.negative_exponent
  from: [int8, int16, int32, int64]
  reason: Only the low six bits of the exponent are used.

- op: pow
  row: integers.overflow
  from: [int16, int32, int64, uint16, uint32, uint64]
  reason: Only the low six bits of the exponent are used.

- op: reciprocal
  row: floats.inexact
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: reciprocal
  row: floats.zero
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: reciprocal+reciprocal
  row: floats.inexact
  from: [float32]
  reason: XLA rewrites 1 / (1 / x) to x.

- op: reciprocal+reciprocal
  row: floats.zero
  from: [float32]
  reason: XLA rewrites 1 / (1 / x) to x.

- op: reduce_max
  row: all.nan
  from: [float32]
  flaky: true
  reason: A long reduction can lose a NaN. The processor decides which kernel runs.

- op: reduce_max
  row: all.numbers
  from: [float64, float32, bfloat16]
  reason: A reduction of one element copies it, and so does not flush.

- op: reduce_max
  row: all.numbers
  from: [float16]
  forms: [constant]
  reason: Constant folding does not rank the two zeros.

- op: reduce_min
  row: all.nan
  from: [float32]
  flaky: true
  reason: A long reduction can lose a NaN. The processor decides which kernel runs.

- op: reduce_min
  row: all.numbers
  from: [float64, float32, bfloat16]
  reason: A reduction of one element copies it, and so does not flush.

- op: reduce_min
  row: all.numbers
  from: [float16]
  forms: [constant]
  reason: Constant folding does not rank the two zeros.

- op: relu
  row: all.neg_zero
  from: [float64, float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding keeps -0.

- op: relu
  row: all.other
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: remainder
  row: floats.kept
  from: [float32]
  forms: [number, literal]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: remainder
  row: floats.kept
  from: [bfloat16]
  forms: [number]
  reason: A subnormal is flushed beside a scalar or a Python number, but not beside an array.

- op: sigmoid
  row: floats.inexact_float64
  from: [float64]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: sigmoid
  row: floats.inexact_wide
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: sigmoid
  row: floats.inexact
  from: [bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: square
  row: floats.inexact
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: square+abs+sqrt
  row: floats.overflow
  from: [float32]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: square+abs+sqrt
  row: floats.inexact
  from: [float32]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: square+abs+sqrt
  row: floats.exact_zero
  from: [float32]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: square+sqrt
  row: floats.overflow
  from: [float32, float16]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: square+sqrt
  row: floats.inexact
  from: [float32, float16]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: square+sqrt
  row: floats.exact_zero
  from: [float32]
  reason: XLA rewrites sqrt(x * x) to abs(x), which neither overflows nor underflows.

- op: subtract
  row: floats.exact_zero
  from: [float64, float32, bfloat16]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals, and nor does a rewrite such as x * 1 to x.

- op: subtract
  row: floats.exact
  from: [float64, float32, bfloat16]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: subtract
  row: floats.neg_zero
  from: [float64, float32, bfloat16]
  forms: [constant, literal]
  reason: Constant folding does not flush subnormals, and nor does a rewrite such as x * 1 to x.

- op: subtract
  row: floats.inexact
  from: [float32]
  forms: [constant]
  reason: Constant folding does not flush subnormals.

- op: trunc_divide
  row: integers.by_zero
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  forms: [constant]
  kind: crash
  reason: Constant folding divides with the processor's instruction, which traps.
