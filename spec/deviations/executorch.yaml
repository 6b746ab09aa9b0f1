# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: executorch
deviations:
- op: abs
  row: floats.zero
  from: [float64, float32, float16, bfloat16]
  reason: -0 stays -0.

- op: ceil
  row: integers.unchanged
  from: [int32, int64]
  reason: Integers go through float32, and lose their low bits.

- op: divide
  row: floats.inexact
  from: [float64, float32]
  forms: [scalar]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: divide
  row: floats.exact
  from: [float32]
  forms: [scalar]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: divide
  row: floats.zero
  from: [float32]
  forms: [scalar]
  reason: A scalar divisor becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: floor
  row: integers.unchanged
  from: [int32, int64]
  reason: Integers go through float32, and lose their low bits.

- op: floor_divide
  row: integers.overflow
  from: [int32, int64]
  kind: crash
  reason: MIN / -1 kills the process with SIGFPE.

- op: floor_divide
  row: floats.exact_zero
  from: [float64, float32, float16, bfloat16]
  reason: A zero quotient loses its sign.

- op: floor_divide
  row: floats.by_zero
  from: [float64, float32, float16, bfloat16]
  reason: A zero divisor gives an infinity with the dividend's sign, even for NaN and 0.

- op: floor_divide
  row: floats.indeterminate
  from: [float64, float32, float16, bfloat16]
  reason: A zero divisor gives an infinity with the dividend's sign, even for NaN and 0.

- op: floor_divide
  row: floats.by_inf
  from: [float64, float32, float16, bfloat16]
  reason: A zero quotient loses its sign.

- op: floor_divide
  row: floats.x_inf
  from: [float64, float32, float16, bfloat16]
  reason: A zero divisor gives an infinity with the dividend's sign, even for NaN and 0.

- op: floor_divide
  row: floats.nan
  from: [float64, float32, float16, bfloat16]
  reason: A zero divisor gives an infinity with the dividend's sign, even for NaN and 0.

- op: fmod
  row: integers.in_range
  from: [int64]
  reason: int64 goes through float64, and loses its low bits.

- op: pow
  row: integers.overflow
  from: [int8, int16, int32, int64, uint8]
  reason: Integers go through floating point, so a large result is rounded, and does not wrap.

- op: pow
  row: integers.in_range
  from: [int64]
  reason: Integers go through floating point, so a large result is rounded, and does not wrap.

- op: remainder
  row: integers.in_range
  from: [int8, int16, int32, int64]
  reason: The result has the dividend's sign, so remainder(-1, 3) is -1, not 2.

- op: remainder
  row: integers.min_by_minus_one
  from: [int32, int64]
  kind: crash
  reason: MIN % -1 kills the process with SIGFPE.

- op: remainder
  row: floats.exact
  from: [float64]
  reason: A float64 remainder passes through float32.

- op: remainder
  row: floats.inexact
  from: [float64]
  reason: A float64 remainder passes through float32.

- op: square
  row: integers.overflow
  from: [int32, int64]
  reason: Integers go through floating point, so a large result is rounded, and does not wrap.

- op: square
  row: integers.in_range
  from: [int64]
  reason: Integers go through floating point, so a large result is rounded, and does not wrap.

- op: trunc
  row: integers.unchanged
  from: [int32, int64]
  reason: Integers go through float32, and lose their low bits.

- op: trunc_divide
  row: integers.overflow
  from: [int32, int64]
  kind: crash
  reason: MIN / -1 kills the process with SIGFPE.

- op: trunc_divide
  row: integers.in_range
  from: [int64]
  reason: int64 goes through float64, and loses its low bits.
