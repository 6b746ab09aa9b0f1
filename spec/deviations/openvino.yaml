# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: openvino
deviations:
- op: abs
  row: integers.in_range
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: abs
  row: floats.nonzero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: add
  row: integers.overflow
  from: [int8, uint8, uint32]
  forms: [constant]
  reason: Constant folding wraps a byte, where the kernel saturates, and clamps a uint32 to int32's range.

- op: add
  row: integers.in_range
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: add
  row: floats.exact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: add
  row: floats.neg_zeros
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: argmax
  row: all.first
  from: [uint32]
  to: [int64]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: argmax
  row: all.last
  from: [uint32]
  to: [int64]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: argmax
  row: all.first_nan
  from: [float32, float16, bfloat16]
  to: [int64]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: argmin
  row: all.first
  from: [uint32]
  to: [int64]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: argmin
  row: all.last
  from: [uint32]
  to: [int64]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: bitwise_and
  row: integers.bits
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: bitwise_invert
  row: integers.bits
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: bitwise_left_shift
  row: integers.overflow
  from: [int8, uint8]
  reason: A byte saturates, where ONNX drops the high bits.

- op: bitwise_left_shift
  row: integers.past_width
  from: [int8, int32, uint8, uint32]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_left_shift
  row: integers.in_range
  from: [int8]
  reason: -1 shifted by 7 gives -127 in the vector kernel.

- op: bitwise_left_shift
  row: integers.negative_count
  from: [int8, int16]
  forms: [literal]
  reason: A literal count outside the dtype's width does not shift every bit out.

- op: bitwise_left_shift
  row: integers.overflow
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: bitwise_left_shift
  row: integers.in_range
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: bitwise_or
  row: integers.bits
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: bitwise_right_shift
  row: integers.negative_count
  from: [int8, int32]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_right_shift
  row: integers.past_width
  from: [int8, int16, int32, uint16, uint32]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_right_shift
  row: integers.negative_count_sign
  from: [int8, int16, int32]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_right_shift
  row: integers.past_width_sign
  from: [int8, int16, int32]
  reason: A count outside the dtype's width does not shift every bit out.

- op: bitwise_right_shift
  row: integers.in_range
  from: [int32, uint32]
  reason: A count of 31 gives -1 for a positive number.

- op: bitwise_xor
  row: integers.bits
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: to_float.overflow_saturated
  from: [int16, float8_e5m2]
  to: [float8_e4m3fn]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.overflow_saturated
  from: [int32, uint16, uint32, float32, float16, bfloat16]
  to: [float8_e4m3fn, float8_e5m2]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.inexact
  from: [int16]
  to: [float8_e5m2]
  attrs: {saturate: false}
  reason: A value just beside a tie in float8_e5m2 is rounded as if it were the tie.

- op: cast
  row: to_bool.other
  from: [int32, uint32]
  to: [bool]
  reason: An integer whose top bit is set is false.

- op: cast
  row: to_float.inexact
  from: [int32, uint16, uint32, float32]
  to: [float8_e5m2]
  reason: A value just beside a tie in float8_e5m2 is rounded as if it were the tie.

- op: cast
  row: to_bool.nan
  from: [float32, float16, bfloat16]
  to: [bool]
  reason: NaN is false.

- op: cast
  row: float_to_int.in_range
  from: [float32, bfloat16]
  to: [uint32]
  reason: A value of 2^31 or more gives 2^31, as if the result were an int32.

- op: cast
  row: to_float.nan
  from: [float32]
  to: [bfloat16, float8_e5m2]
  reason: Some NaNs become numbers, such as -0 in bfloat16 where the payload is full.

- op: cast
  row: to_float.nan
  from: [float16]
  to: [bfloat16]
  reason: Some NaNs become numbers, such as -0 in bfloat16 where the payload is full.

- op: cast
  row: to_float.inf_saturated
  from: [float32, float16, bfloat16, float8_e5m2]
  to: [float8_e4m3fn, float8_e5m2]
  reason: '`saturate` has no effect.'

- op: cast
  row: to_float.nan
  from: [bfloat16]
  to: [float8_e5m2]
  attrs: {saturate: false}
  reason: Some NaNs become numbers, such as -0 in bfloat16 where the payload is full.

- op: cast
  row: int_to_int.out_of_range
  from: [int8, int16, int32]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: to_float.overflow
  from: [int32]
  to: [float16]
  forms: [constant]
  reason: Constant folding saturates an integer that overflows float16.

- op: cast
  row: int_to_int.in_range
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: float_to_int.pos_inf
  from: [float32, bfloat16, float8_e5m2]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: float_to_int.neg_inf
  from: [float32, bfloat16, float8_e5m2]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: float_to_int.nan
  from: [float32, float16, bfloat16, float8_e4m3fn, float8_e5m2]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: float_to_int.too_high
  from: [float32, bfloat16]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: to_float.zero
  from: [float32, bfloat16]
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: cast
  row: to_float.exact
  from: [float32, bfloat16]
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: cast
  row: float_to_int.too_low
  from: [float16, float8_e4m3fn, float8_e5m2]
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: cast
  row: to_float.nan
  from: [float16]
  to: [float8_e5m2]
  attrs: {saturate: false}
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: cast+cast
  row: to_float.inexact
  from: [int32]
  to: [int8, int32]
  attrs: {via: float16}
  reason: The optimiser drops a cast to float16 that another op follows.

- op: cast+cast
  row: to_float.inexact
  from: [int32]
  to: [float32]
  reason: The optimiser drops a cast to float16 that another op follows.

- op: cast+cast
  row: to_float.inexact
  from: [float32]
  to: [bool, int8, int32, float32]
  reason: The optimiser drops a cast to float16 that another op follows.

- op: cast+cast
  row: to_float.overflow
  from: [int32, float32]
  to: [int8, float32]
  reason: The optimiser drops a cast to float16 that another op follows.

- op: cast+isinf
  row: to_float.overflow
  from: [float32]
  to: [bool]
  reason: The optimiser drops a cast to float16 that another op follows.

- op: clip
  row: all.number
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: dequantize
  row: all.zero
  from: ['int8,float32,int8', 'int16,float32,int16', 'uint8,float32,uint8', 'uint16,float32,uint16', 'float8_e4m3fn,float32,float8_e4m3fn',
    'float8_e5m2,float32,float8_e5m2']
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: dequantize
  row: all.zero
  from: ['uint16,float16,uint16']
  to: [float16]
  forms: [constant]
  reason: Constant folding converts each integer to float16 before it subtracts.

- op: dequantize
  row: all.exact
  from: ['int8,float32,int8', 'int16,float32,int16', 'uint8,float32,uint8', 'uint16,float32,uint16', 'float8_e4m3fn,float32,float8_e4m3fn']
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: dequantize
  row: all.exact
  from: ['int16,float16,int16', 'uint16,float16,uint16']
  to: [float16]
  forms: [constant]
  reason: Constant folding converts each integer to float16 before it subtracts.

- op: dequantize
  row: all.inexact
  from: ['int16,float16,int16', 'uint16,float16,uint16']
  to: [float16]
  forms: [constant]
  reason: Constant folding converts each integer to float16 before it subtracts.

- op: dequantize
  row: all.inexact
  from: ['float8_e4m3fn,float32,float8_e4m3fn', 'float8_e5m2,float32,float8_e5m2']
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: dequantize
  row: all.overflow
  from: ['int16,float16,int16']
  to: [float16]
  forms: [constant]
  reason: Constant folding saturates an integer that overflows float16.

- op: divide
  row: floats.exact
  from: [float32]
  reason: It acts as x * (1 / y), which overflows early, as for a subnormal y.

- op: divide
  row: floats.zero
  from: [float32]
  reason: It acts as x * (1 / y), which overflows early, as for a subnormal y.

- op: divide
  row: floats.inexact
  from: [float32]
  reason: It acts as x * (1 / y), which overflows early, as for a subnormal y.

- op: divide
  row: floats.by_inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: divide
  row: cast.to_float.nan
  from: [bfloat16]
  forms: [literal]
  reason: 0 / 0 gives 0 with a literal operand.

- op: erf
  row: floats.zero
  from: [float32, bfloat16]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: exp
  row: floats.nan
  from: [float32, float16, bfloat16]
  reason: NaN gives infinity.

- op: exp
  row: floats.inexact_wide
  from: [float32]
  reason: It overflows just below the largest finite result.

- op: exp
  row: floats.inexact
  from: [bfloat16]
  reason: It overflows just below the largest finite result.

- op: fmod
  row: integers.in_range
  from: [int32, uint32]
  reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.

- op: fmod
  row: floats.exact
  from: [float32, float16, bfloat16]
  reason: The result is wrong where x / y is rounded or overflows.

- op: fmod
  row: floats.by_inf
  from: [float32, float16, bfloat16]
  reason: An infinite divisor gives NaN.

- op: fmod
  row: floats.exact_zero
  from: [float32, bfloat16]
  reason: The result is wrong where x / y is rounded or overflows.

- op: fmod
  row: integers.by_zero
  from: [int8, int16, int32, uint8, uint16, uint32]
  forms: [constant]
  kind: crash
  reason: Constant folding divides with the processor's instruction, which traps.

- op: fmod
  row: integers.min_by_minus_one
  from: [int32]
  forms: [constant]
  kind: crash
  reason: Constant folding divides with the processor's instruction, which traps.

- op: fmod
  row: floats.x_inf
  from: [bfloat16]
  forms: [constant]
  reason: A bfloat16 constant's infinity becomes the largest finite value.

- op: gelu
  row: by_erf.zero
  from: [float32, float16, bfloat16]
  reason: -0 gives +0.

- op: gelu
  row: by_tanh.zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: greater
  row: all.greater
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: greater
  row: all.less
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: greater_equal
  row: all.greater
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: greater_equal
  row: all.less
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: isinf
  row: all.pos_inf
  from: [bfloat16]
  to: [bool]
  forms: [constant]
  reason: A bfloat16 constant's infinity becomes the largest finite value.

- op: isinf
  row: all.neg_inf
  from: [bfloat16]
  to: [bool]
  forms: [constant]
  reason: A bfloat16 constant's infinity becomes the largest finite value.

- op: leaky_relu
  row: floats.not_negative
  from: [float32, float16]
  attrs: {alpha: -0.5}
  reason: +0 is multiplied by alpha, so a negative alpha gives -0.

- op: leaky_relu
  row: cast.to_float.zero
  from: [bfloat16]
  attrs: {alpha: -0.5}
  reason: +0 is multiplied by alpha, so a negative alpha gives -0.

- op: leaky_relu
  row: floats.not_negative
  from: [float32]
  attrs: {alpha: 0.0}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.not_negative
  from: [float32]
  attrs: {alpha: 0.01}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.not_negative
  from: [float32]
  attrs: {alpha: 0.25}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.not_negative
  from: [float32]
  attrs: {alpha: 3.0}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.inexact
  from: [float32]
  attrs: {alpha: -0.5}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.inexact
  from: [float32]
  attrs: {alpha: 0.01}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.inexact
  from: [float32]
  attrs: {alpha: 0.25}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.exact
  from: [float32]
  attrs: {alpha: -0.5}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.exact
  from: [float32]
  attrs: {alpha: 0.25}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.exact
  from: [float32]
  attrs: {alpha: 3.0}
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: leaky_relu
  row: floats.exact_zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: less
  row: all.greater
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: less
  row: all.less
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: less_equal
  row: all.greater
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: less_equal
  row: all.less
  from: [uint32]
  to: [bool]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: maximum
  row: all.x_wins
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: maximum
  row: all.y_wins
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: maximum
  row: all.nan
  from: [float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: maximum
  row: all.y_wins
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: maximum
  row: all.x_wins
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: maximum
  row: all.x_by_inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: maximum
  row: all.mixed_zeros
  from: [float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: maximum
  row: all.y_by_inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: minimum
  row: all.y_wins
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: minimum
  row: all.x_wins
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: minimum
  row: all.x_wins
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: minimum
  row: all.nan
  from: [float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: minimum
  row: all.y_wins
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: minimum
  row: all.x_by_inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: minimum
  row: all.mixed_zeros
  from: [float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: minimum
  row: all.y_by_inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: multiply
  row: integers.overflow
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: multiply
  row: integers.in_range
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: multiply
  row: floats.zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: multiply
  row: floats.inexact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: multiply
  row: floats.exact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: negative
  row: floats.zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: negative
  row: floats.nonzero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: pow
  row: integers.in_range
  from: [int32]
  reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.

- op: pow
  row: floats.exact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: pow
  row: floats.inexact_wide
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: pow
  row: floats.odd_zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: pow
  row: floats.zero
  from: [float32, float16]
  forms: [literal]
  reason: A literal exponent of 0.5 becomes a square root.

- op: pow
  row: floats.pole
  from: [float32]
  forms: [literal]
  reason: A literal exponent of 0.5 becomes a square root.

- op: quantize
  row: to_integer.neg_inf
  from: ['float32,float32,int8']
  to: [int8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.neg_inf
  from: ['float32,float32,int16']
  to: [int16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.neg_inf
  from: ['float32,float32,uint8']
  to: [uint8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.neg_inf
  from: ['float32,float32,uint16']
  to: [uint16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.in_range
  from: ['float32,float32,int8']
  to: [int8]
  reason: The zero point is added before rounding, which moves ties.

- op: quantize
  row: to_integer.in_range
  from: ['float32,float32,int16']
  to: [int16]
  reason: The zero point is added before rounding, which moves ties.

- op: quantize
  row: to_integer.in_range
  from: ['float32,float32,uint8']
  to: [uint8]
  reason: The zero point is added before rounding, which moves ties.

- op: quantize
  row: to_integer.in_range
  from: ['float32,float32,uint16']
  to: [uint16]
  reason: The zero point is added before rounding, which moves ties.

- op: quantize
  row: to_integer.pos_inf
  from: ['float32,float32,int8']
  to: [int8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.pos_inf
  from: ['float32,float32,int16']
  to: [int16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.pos_inf
  from: ['float32,float32,uint8']
  to: [uint8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.pos_inf
  from: ['float32,float32,uint16']
  to: [uint16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_high
  from: ['float32,float32,int8']
  to: [int8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_high
  from: ['float32,float32,int16']
  to: [int16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_high
  from: ['float32,float32,uint8']
  to: [uint8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_high
  from: ['float32,float32,uint16']
  to: [uint16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_low
  from: ['float32,float32,int8']
  to: [int8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_low
  from: ['float32,float32,int16']
  to: [int16]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_low
  from: ['float32,float32,uint8']
  to: [uint8]
  reason: With a negative scale, it saturates at the wrong end.

- op: quantize
  row: to_integer.too_low
  from: ['float32,float32,uint16']
  to: [uint16]
  reason: With a negative scale, it saturates at the wrong end.

- op: reciprocal
  row: floats.inf
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: reciprocal
  row: floats.inexact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: reciprocal
  row: floats.exact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: reduce_max
  row: all.numbers
  from: [int32, uint32, float32]
  reason: 32-bit integers are folded in float32. A float32 fold starts from the extreme finite value, which hides
    an infinity.

- op: reduce_max
  row: all.empty
  from: [uint32, float32]
  reason: With no elements, float32 gives its extreme finite value and uint32 gives int32's.

- op: reduce_max
  row: all.nan
  from: [float32]
  reason: Among NaNs the result can be the fold's start, which is no element.

- op: reduce_max
  row: all.nan
  from: [bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: reduce_min
  row: all.numbers
  from: [int32, uint32, float32]
  reason: 32-bit integers are folded in float32. A float32 fold starts from the extreme finite value, which hides
    an infinity.

- op: reduce_min
  row: all.empty
  from: [uint32, float32]
  reason: With no elements, float32 gives its extreme finite value and uint32 gives int32's.

- op: reduce_min
  row: all.nan
  from: [float32]
  reason: Among NaNs the result can be the fold's start, which is no element.

- op: reduce_min
  row: all.nan
  from: [bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: relu
  row: all.other
  from: [int32]
  reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.

- op: relu
  row: all.nan
  from: [float32, float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: relu
  row: all.other
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: relu
  row: all.neg_zero
  from: [float16, bfloat16]
  forms: [constant]
  reason: Constant folding treats NaN and -0 otherwise than the kernel does.

- op: remainder
  row: integers.in_range
  from: [int32, uint32]
  reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.

- op: sign
  row: all.positive
  from: [uint32]
  reason: A uint32 of 2^31 or more is read as a negative int32.

- op: sin
  row: floats.zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: sin
  row: floats.inexact_wide
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: subtract
  row: integers.in_range
  from: [int8]
  reason: -1 minus -128 gives 126, as if -128 were first negated with saturation.

- op: subtract
  row: integers.overflow
  from: [int8, uint8, uint32]
  forms: [constant]
  reason: Constant folding wraps a byte, where the kernel saturates, and clamps a uint32 to int32's range.

- op: subtract
  row: integers.in_range
  from: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: subtract
  row: floats.exact
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: subtract
  row: floats.exact_zero
  from: [float32, float16]
  forms: [literal]
  reason: 0 - x becomes a negation, so 0 - 0 is -0.

- op: subtract
  row: floats.neg_zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: subtract
  row: cast.to_float.zero
  from: [bfloat16]
  forms: [literal]
  reason: 0 - x becomes a negation, so 0 - 0 is -0.

- op: tanh
  row: floats.zero
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: tanh
  row: floats.inexact_wide
  from: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: trunc_divide
  row: integers.in_range
  from: [int32, uint32]
  reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.

- op: trunc_divide
  row: integers.in_range
  from: [int8, uint8]
  forms: [constant]
  reason: Constant folding rounds the quotient of bytes to nearest.

- op: where
  row: all.first
  from: ['bool,uint32,uint32']
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: where
  row: all.first
  from: ['bool,float32,float32']
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.

- op: where
  row: all.second
  from: ['bool,uint32,uint32']
  to: [uint32]
  forms: [constant]
  reason: A uint32 constant is clamped to int32's range.

- op: where
  row: all.second
  from: ['bool,float32,float32']
  to: [float32]
  forms: [constant]
  reason: A float32 constant loses its subnormals and the sign of its zeros.
