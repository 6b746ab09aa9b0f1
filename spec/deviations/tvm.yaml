# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: tvm
deviations:
- op: add
  row: floats.exact_zero
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 + x is rewritten to x.

- op: argmax
  row: all.first
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float64, float32, float16]
  to: [int64]
  reason: If every element is the dtype's extreme value, the index is outside the axis.

- op: argmax
  row: all.last
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float64, float32, float16]
  to: [int64]
  reason: If every element is the dtype's extreme value, the index is outside the axis.

- op: argmin
  row: all.first
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float64, float32, float16]
  to: [int64]
  reason: If every element is the dtype's extreme value, the index is outside the axis.

- op: argmin
  row: all.last
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float64, float32, float16]
  to: [int64]
  reason: If every element is the dtype's extreme value, the index is outside the axis.

- op: bitwise_left_shift
  row: integers.negative_count
  from: [int8, int16, int32]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_left_shift
  row: integers.past_width
  from: [int8, int32, uint8, uint32]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_left_shift
  row: integers.past_width
  from: [int16, int64, uint16, uint64]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_left_shift
  row: integers.negative_count
  from: [int64]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.negative_count
  from: [int8, int16, int64]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.past_width
  from: [int8, int16, int64, uint8, uint16]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.negative_count_sign
  from: [int8, int16, int64]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.past_width_sign
  from: [int8, int16, int64]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.past_width
  from: [int32, uint32, uint64]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.negative_count
  from: [int32]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.past_width_sign
  from: [int32]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.negative_count_sign
  from: [int32]
  forms: [alone, tail]
  reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.

- op: bitwise_right_shift
  row: integers.negative_count
  from: [int32]
  forms: [alone, tail, literal]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_right_shift
  row: integers.past_width
  from: [int32, uint32]
  forms: [alone, tail, literal]
  reason: A count outside the dtype's width does not shift every bit out.

- op: cast
  row: to_float.overflow
  from: [int16, uint16, float16, float8_e5m2]
  to: [float8_e4m3fn]
  reason: A value too large for float8 is not detected, and its exponent wraps.

- op: cast
  row: to_float.overflow
  from: [int32, int64, uint32, uint64, float64, float32, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: A value too large for float8 is not detected, and its exponent wraps.

- op: cast
  row: to_float.overflow_saturated
  from: [int16, float8_e5m2]
  to: [float8_e4m3fn]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.overflow_saturated
  from: [int32, int64, uint16, uint32, uint64, float64, float32, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.nan
  from: [float64, float32, float16]
  to: [bfloat16, float8_e4m3fn, float8_e5m2]
  reason: NaN is converted as if it were a number to and from float8. Rounding to bfloat16 can carry out of a full
    payload.

- op: cast
  row: to_float.nan
  from: [bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: NaN is converted as if it were a number to and from float8. Rounding to bfloat16 can carry out of a full
    payload.

- op: cast
  row: to_float.nan
  from: [float8_e4m3fn]
  to: [float64, float32, float16, bfloat16, float8_e5m2]
  reason: NaN is converted as if it were a number to and from float8. Rounding to bfloat16 can carry out of a full
    payload.

- op: cast
  row: to_float.nan
  from: [float8_e5m2]
  to: [float64, float32, float16, bfloat16, float8_e4m3fn]
  reason: NaN is converted as if it were a number to and from float8. Rounding to bfloat16 can carry out of a full
    payload.

- op: cast
  row: to_float.zero
  from: [float64, float32, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: -0 loses its sign on the way to float8, and a float8 zero is read as a small normal number.

- op: cast
  row: to_float.zero
  from: [float8_e4m3fn]
  to: [float64, float32, float16, bfloat16, float8_e5m2]
  reason: -0 loses its sign on the way to float8, and a float8 zero is read as a small normal number.

- op: cast
  row: to_float.zero
  from: [float8_e5m2]
  to: [float64, float32, float16, bfloat16, float8_e4m3fn]
  reason: -0 loses its sign on the way to float8, and a float8 zero is read as a small normal number.

- op: cast
  row: to_float.inf
  from: [float64, float32, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: Infinity is converted as if it were a number to and from float8.

- op: cast
  row: to_float.inf
  from: [float8_e5m2]
  to: [float64, float32, bfloat16, float8_e4m3fn]
  reason: Infinity is converted as if it were a number to and from float8.

- op: cast
  row: to_float.inexact
  from: [float64, float32, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: Results are wrong among float8's subnormals and zeros.

- op: cast
  row: to_float.inexact
  from: [float8_e5m2]
  to: [float8_e4m3fn]
  reason: Results are wrong among float8's subnormals and zeros.

- op: cast
  row: to_float.exact
  from: [float64, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  attrs: {saturate: false}
  reason: A float8 subnormal is read as a normal number, and is not written correctly either.

- op: cast
  row: to_float.exact
  from: [float8_e5m2]
  to: [float8_e4m3fn]
  attrs: {saturate: false}
  reason: A float8 subnormal is read as a normal number, and is not written correctly either.

- op: cast
  row: to_float.inf_saturated
  from: [float64, float32, float16, bfloat16, float8_e5m2]
  to: [float8_e4m3fn, float8_e5m2]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.exact
  from: [float32]
  to: [float8_e4m3fn, float8_e5m2]
  reason: A float8 subnormal is read as a normal number, and is not written correctly either.

- op: cast
  row: to_float.exact
  from: [float8_e4m3fn]
  to: [float64, float32, float16, bfloat16, float8_e5m2]
  reason: A float8 subnormal is read as a normal number, and is not written correctly either.

- op: cast
  row: to_float.exact
  from: [float8_e5m2]
  to: [float64, float32, float16, bfloat16]
  reason: A float8 subnormal is read as a normal number, and is not written correctly either.

- op: cast
  row: to_bool.zero
  from: [float8_e4m3fn, float8_e5m2]
  to: [bool]
  reason: A float8 zero is read as a small normal number, so it is true.

- op: cast
  row: to_float.inexact
  from: [int32, int64, uint32, uint64, float64]
  to: [bfloat16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: int_to_int.in_range
  from: [float64, float32]
  to: [int32, uint32]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: int_to_int.in_range
  from: [float16]
  to: [int32]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: int_to_int.out_of_range
  from: [float64, float32]
  to: [int32, uint32]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: float_to_int.pos_inf
  from: [float64, float32, float16]
  to: [int64]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: float_to_int.neg_inf
  from: [float64, float32, float16]
  to: [int64, uint64]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: float_to_int.nan
  from: [float64, float32, float16]
  to: [int64, uint64]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: float_to_int.too_high
  from: [float64, float32]
  to: [uint64]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: cast
  row: to_float.overflow
  from: [float64]
  to: [bfloat16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: divide
  row: floats.indeterminate
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 / x is rewritten to 0.

- op: divide
  row: floats.by_inf
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 / x is rewritten to 0.

- op: divide
  row: floats.nan
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 / x is rewritten to 0.

- op: divide
  row: floats.zero
  from: [float32]
  forms: [literal]
  reason: 0 / x is rewritten to 0.

- op: fmod
  row: integers.by_zero
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  kind: crash
  reason: A zero divisor kills the process with SIGFPE.

- op: fmod
  row: integers.min_by_minus_one
  from: [int8, int16, int32, int64]
  kind: crash
  reason: The lowest integer divided by -1 kills the process with SIGFPE.

- op: isinf
  row: all.undetected
  from: [float64, float32, float16]
  to: [bool]
  reason: '`detect_negative` and `detect_positive` have no effect.'

- op: leaky_relu
  row: floats.not_negative
  from: [float64, float32, float16, bfloat16]
  attrs: {alpha: -0.5}
  reason: A zero is treated as negative, so its sign depends on alpha.

- op: leaky_relu
  row: floats.not_negative
  from: [float64, float32, float16, bfloat16]
  attrs: {alpha: 0.0}
  reason: A zero is treated as negative, so its sign depends on alpha.

- op: leaky_relu
  row: floats.flat_neg_inf
  from: [float64, float32, float16, bfloat16]
  reason: With an alpha of 0, whatever is not above zero gives +0, even NaN.

- op: leaky_relu
  row: floats.nan
  from: [float64, float32, float16, bfloat16]
  attrs: {alpha: 0.0}
  reason: With an alpha of 0, whatever is not above zero gives +0, even NaN.

- op: leaky_relu
  row: floats.exact_zero
  from: [float64, float32, float16, bfloat16]
  reason: With an alpha of 0, whatever is not above zero gives +0, even NaN.

- op: maximum
  row: all.y_by_inf
  from: [float64, float32, float16]
  reason: The fold starts from the extreme finite value, which hides an infinity.

- op: maximum
  row: all.nan
  from: [float64, float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: maximum
  row: all.mixed_zeros
  from: [float16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: minimum
  row: all.y_by_inf
  from: [float64, float32, float16]
  reason: The fold starts from the extreme finite value, which hides an infinity.

- op: minimum
  row: all.nan
  from: [float64, float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: minimum
  row: all.mixed_zeros
  from: [float16]
  forms: [constant]
  reason: Constant folding follows NumPy, not the compiled kernel.

- op: multiply
  row: floats.zero
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 * x is rewritten to 0.

- op: multiply
  row: floats.zero_times_inf
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 * x is rewritten to 0.

- op: multiply
  row: floats.nan
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: 0 * x is rewritten to 0.

- op: pow
  row: floats.snan
  from: [float32]
  forms: [literal]
  reason: With a literal base of 1 or exponent of 0, a signalling NaN gives 1.

- op: reduce_max
  row: all.empty
  from: [int8, int32, int64, uint8, uint32, uint64, float64, float32, float16, bfloat16]
  flaky: true
  reason: With no elements the result is never written, so it holds whatever was in memory.

- op: reduce_max
  row: all.numbers
  from: [float64, float32, float16]
  reason: The fold starts from the extreme finite value, which hides an infinity.

- op: reduce_min
  row: all.empty
  from: [int8, int32, int64, uint8, uint32, uint64, float64, float32, float16, bfloat16]
  flaky: true
  reason: With no elements the result is never written, so it holds whatever was in memory.

- op: reduce_min
  row: all.numbers
  from: [float64, float32, float16]
  reason: The fold starts from the extreme finite value, which hides an infinity.

- op: remainder
  row: integers.by_zero
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  kind: crash
  reason: A zero divisor kills the process with SIGFPE.

- op: remainder
  row: integers.min_by_minus_one
  from: [int8, int16, int32, int64]
  kind: crash
  reason: The lowest integer divided by -1 kills the process with SIGFPE.

- op: remainder
  row: floats.exact
  from: [float64, float32, float16, bfloat16]
  reason: The result is wrong where x / y is rounded, overflows or underflows.

- op: remainder
  row: floats.by_like_inf
  from: [float64, float32, float16, bfloat16]
  reason: An infinite divisor gives NaN.

- op: remainder
  row: floats.by_unlike_inf
  from: [float64, float32, float16, bfloat16]
  reason: An infinite divisor gives NaN.

- op: remainder
  row: floats.exact_zero
  from: [float64, float32, float16, bfloat16]
  reason: The result is wrong where x / y is rounded, overflows or underflows.

- op: remainder
  row: floats.zero_by_inf
  from: [float64, float32, float16, bfloat16]
  reason: An infinite divisor gives NaN.

- op: remainder
  row: floats.inexact
  from: [float64, float32]
  reason: The result is wrong where x / y is rounded, overflows or underflows.

- op: remainder
  row: floats.by_zero
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: The remainder of a literal 0 is rewritten to 0.

- op: remainder
  row: floats.nan
  from: [float64, float32, float16, bfloat16]
  forms: [literal]
  reason: The remainder of a literal 0 is rewritten to 0.

- op: subtract
  row: integers.overflow
  from: [uint32, uint64]
  forms: [literal]
  reason: An unsigned 0 - x is rewritten to 0.

- op: trunc_divide
  row: integers.by_zero
  from: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  kind: crash
  reason: A zero divisor kills the process with SIGFPE.

- op: trunc_divide
  row: integers.overflow
  from: [int8, int16, int32, int64]
  kind: crash
  reason: The lowest integer divided by -1 kills the process with SIGFPE.
