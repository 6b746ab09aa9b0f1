# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: torch
deviations:
- op: abs
  row: floats.zero
  from: [float8_e4m3fn, float8_e5m2]
  reason: -0 stays -0.

- op: cast
  row: to_exponent.inexact
  from: [float32, bfloat16]
  to: [float8_e8m0fnu]
  reason: A float32 subnormal above 2^-127 rounds up to 2^-126, however near it is to 2^-127.

- op: copysign
  row: floats.sign_of_nan
  from: [bfloat16]
  forms: [number]
  reason: A Python NaN loses its sign on its way to bfloat16.

- op: fmod
  row: floats.exact_zero
  from: [float64, float32, bfloat16]
  reason: The vector kernel gives NaN where x / y overflows.

- op: fmod
  row: floats.exact
  from: [float64, float32, bfloat16]
  reason: The vector kernel gives NaN where x / y overflows.

- op: gelu
  row: by_erf.zero
  from: [float32, float16, bfloat16]
  flaky: true
  reason: oneDNN gives +0 for -0. The processor decides which dtypes go to it.

- op: gelu
  row: by_erf.pos_inf
  from: [float32, float16, bfloat16]
  flaky: true
  reason: On some processors oneDNN gives NaN (https://github.com/pytorch/pytorch/issues/185770).

- op: isfinite
  row: all.nan
  from: [float8_e8m0fnu]
  to: [bool]
  reason: NaN counts as finite.

- op: log1p
  row: floats.inexact_float64
  from: [float64]
  reason: The negative subnormal nearest to zero gives +0.

- op: log1p
  row: floats.inexact_wide
  from: [float32]
  reason: The negative subnormal nearest to zero gives +0.

- op: pow
  row: floats.inexact_float64
  from: [float64]
  reason: A result just below the largest finite value overflows.

- op: pow
  row: floats.zero
  from: [float64, float32]
  forms: [number]
  reason: An exponent of 0.5 or -0.5 becomes a square root, which differs at -0 and -inf.

- op: pow
  row: floats.pole
  from: [float64, float32]
  forms: [number]
  reason: An exponent of 0.5 or -0.5 becomes a square root, which differs at -0 and -inf.

- op: remainder
  row: floats.exact_zero
  from: [float64, float32, bfloat16]
  reason: The vector kernel gives NaN where x / y overflows.

- op: remainder
  row: floats.exact
  from: [float64, float32, bfloat16]
  reason: The vector kernel gives NaN where x / y overflows.

- op: trunc_divide
  row: integers.overflow
  from: [int32, int64]
  kind: crash
  reason: MIN / -1 kills the process with SIGFPE.

- op: clip
  row: promotion
  from: ["uint8,int64,int64"]
  to: [uint8]
  forms: [number]
  reason: A negative Python int wraps into an unsigned dtype, where any other out of range is refused.

- op: where
  row: promotion
  from: ["bool,uint8,int64", "bool,uint16,int64", "bool,uint32,int64"]
  to: [uint8, uint16, uint32]
  forms: [number]
  reason: A negative Python int wraps into an unsigned dtype, where any other out of range is refused.
