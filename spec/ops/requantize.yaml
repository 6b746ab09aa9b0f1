# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: requantize
origin: shipped
about: >-
  x times multiplier / 2^31, times 2 to the power shift, rounded, plus zero_point, and held to the range of
  zero_point's dtype. TFLite and its kin bring an int32 sum back to a narrow integer in this way.
inputs: [x, multiplier, shift, zero_point]
attributes:
  roundings:
    about: TFLite rounds twice, as gemmlowp does, unless it is built with TFLITE_SINGLE_ROUNDING.
    values: [double, single]
    default: double
along_axis: [multiplier, shift]
typical:
  multiplier: [1073741824, 1518500250, 2147483647]
  shift: [0, -1, -2, -8, -17, -31, 1, 7]
  zero_point: [0, 3, -128]

tables:
  single:
    about: One rounding, in which a tie goes up.
    dtypes: &dtypes {x: int32, multiplier: int32, shift: int32, zero_point: [int8, uint8, int16, int32], out: zero_point}
    attributes: {roundings: single}
    value: shift_right(x * multiplier + shift_left(1, 30 - shift), 31 - shift) + zero_point
    rows:
      long_shift: {shift: ["< -31", "> 30"], then: error, why: Kernels assume a shift from -31 to 30.}
      include: saturated_result

  double:
    about: >-
      The product, with any left shift, is rounded to a whole number, and a tie goes up. A right shift then rounds
      again, and a tie goes away from zero. Nothing wraps on the way, where a kernel in C may overflow.
    dtypes: *dtypes
    attributes: {roundings: double}
    value: >-
      compare(x * multiplier, 0)
      * shift_right(2 * abs(shift_right(x * multiplier + shift_left(1, 30 - max(shift, 0)), 31 - max(shift, 0)))
      + shift_left(1, max(-shift, 0)), max(-shift, 0) + 1)
      + zero_point
    rows:
      include: requantize.single

examples:
  - {inputs: [5, 1073741824, -1, 0], from: [int32, int32, int32, int8]}
  - {inputs: [5, 1073741824, -1, 0], from: [int32, int32, int32, int8], attributes: {roundings: single}}
  - {inputs: [-6, 1073741824, -1, 0], from: [int32, int32, int32, int8]}
  - {inputs: [-6, 1073741824, -1, 0], from: [int32, int32, int32, int8], attributes: {roundings: single}}
