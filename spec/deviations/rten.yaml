# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: rten
deviations:
- op: argmax
  row: all.first
  from: [int32, float32]
  to: [int64]
  reason: Of tied elements it gives the last, where ONNX says the first.

- op: argmin
  row: all.first
  from: [int32, float32]
  to: [int64]
  reason: Of tied elements it gives the last, where ONNX says the first.

- op: cast
  row: to_bool.nan
  from: [float32]
  to: [bool]
  reason: A cast to bool is a cast to int32, so NaN and every value between -1 and 1 give false.

- op: cast
  row: to_bool.other
  from: [float32]
  to: [bool]
  reason: A cast to bool is a cast to int32, so NaN and every value between -1 and 1 give false.

- op: divide
  row: floats.inexact
  from: [float32]
  forms: [alone, scalar]
  reason: A divisor of one element becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: divide
  row: floats.exact
  from: [float32]
  forms: [alone, scalar]
  reason: A divisor of one element becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: divide
  row: floats.zero
  from: [float32]
  forms: [alone, scalar]
  reason: A divisor of one element becomes a multiplication by its reciprocal, which rounds twice and can overflow.

- op: fmod
  row: integers.min_by_minus_one
  from: [int32]
  kind: crash
  reason: MIN % -1 panics, as Rust's operator does.

- op: quantize
  row: by_reciprocal.pos_inf
  from: ['float32,float32,uint8']
  to: [uint8]
  forms: [scalar]
  reason: With one scale for the tensor, a quotient past the range of int32 gives 0 in uint8, not 255.

- op: quantize
  row: by_reciprocal.too_high
  from: ['float32,float32,uint8']
  to: [uint8]
  forms: [scalar]
  reason: With one scale for the tensor, a quotient past the range of int32 gives 0 in uint8, not 255.

- op: reduce_max
  row: all.nan
  from: [float32]
  reason: A NaN is lost at some lengths and positions, such as the first of nine elements.

- op: reduce_min
  row: all.nan
  from: [float32]
  reason: A NaN is lost at some lengths and positions, such as the first of nine elements.

- op: remainder
  row: integers.min_by_minus_one
  from: [int32]
  kind: crash
  reason: MIN % -1 panics, as Rust's operator does.

- op: sign
  row: all.zero
  from: [float32]
  reason: A float zero gives 1 or -1, as Rust's signum does.

- op: softplus
  row: floats.inexact_wide
  from: [float32]
  reason: exp(x) overflows on the way, so a large x gives infinity.

- op: tanh
  row: floats.zero
  from: [float32]
  reason: +0 gives -0.

- op: trunc_divide
  row: integers.overflow
  from: [int32]
  kind: crash
  reason: MIN / -1 panics, as Rust's operator does.
