# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: onnx
extends: default
kind: standard
about: >-
  The ONNX operators, by opset. What plainly follows from IEEE 754 types counts as said; a rounding does not.
describes: the operator texts of ONNX 1.24.0, which has amended some older opsets
versions: 7-28

groups:
  ieee: [float16, float32, float64]
  floats: [ieee, bfloat16]
  half: [float16, bfloat16]
  fp8: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  fp6: [float6_e2m3fn, float6_e3m2fn]
  signed_ints: [int8, int16, int32, int64]
  unsigned_ints: [uint8, uint16, uint32, uint64]
  ints: [signed_ints, unsigned_ints]
  wide_ints: [int32, int64, uint32, uint64]
  ints8: [int8, uint8]
  ints16: [int16, uint16]
  ints4: [int4, uint4]
  ints2: [int2, uint2]
  # What Cast takes and gives, by the opset that brought it.
  cast7: [bool, ints, ieee]
  cast13: [cast7, bfloat16]
  cast19: [cast13, fp8]
  cast21: [cast19, ints4]
  cast23: [cast21, float4_e2m1fn]
  cast24: [cast23, float8_e8m0fnu]
  cast25: [cast24, ints2]
  cast28: [cast25, fp6]
  # The same for the narrow side of QuantizeLinear and DequantizeLinear.
  quantized19: [ints8, fp8]
  quantized21: [quantized19, ints16, ints4]
  quantized23: [quantized21, float4_e2m1fn]
  quantized25: [quantized23, ints2]
  quantized28: [quantized25, fp6]
  scales: [half, float32]

dtypes: cast28

ops:
  # Conversions

  cast:
    source: onnx-cast
    about: >-
      `rounding` is ONNX's round_mode, for float8_e8m0fnu alone; nearest_even stands for its "nearest",
      whose ties go up.
    dtypes:
      - {x: cast7, out: cast7}
      - {x: cast13, out: cast13, versions: 13-}
      - {x: cast19, out: cast19, versions: 19-}
      - {x: cast21, out: cast21, versions: 21-}
      - {x: cast23, out: cast23, versions: 23-}
      - {x: cast24, out: cast24, versions: 24-}
      - {x: cast25, out: cast25, versions: 25-}
      - {x: cast28, out: cast28, versions: 28-}
    attributes:
      saturate:
        - {out: [fp8, float8_e8m0fnu], default: true}
        - {versions: 19-, status: ignored}
        - {status: absent}
      rounding:
        - {out: float8_e8m0fnu, values: [up, down, nearest_even], default: up}
        - {status: absent}
    rounding: {out: [ints4, ints2], mode: nearest_even}
    rows:
      to_bool.nan: &before_13
        versions: 7-12
        then: unspecified
        why: Before opset 13 the text only warns that a value may change.
        source: onnx-cast
      to_bool.other: {<<: *before_13, x: [nonzero not +one, inf]}

      float_to_int.nan: {then: unspecified, why: The text does not name NaN., source: onnx-cast}
      float_to_int.pos_inf: &out_of_range
        - *before_13
        - &undefined_from_13
          versions: 13-
          then: undefined
          why: A float out of an integer type's range is undefined.
          source: onnx-cast
      float_to_int.neg_inf: *out_of_range
      float_to_int.too_high: *out_of_range
      float_to_int.too_low: *out_of_range
      float_to_int.in_range:
        - {<<: *before_13, value: fringe}
        - <<: *undefined_from_13
          value: fringe
          why: The text does not say that range is tested after rounding.
        - out: ints
          value: [inexact, underflow]
          then: neighbour
          why: The text does not say which way a fraction goes.
          source: onnx-cast
        - out: [ints4, ints2]
          value: [inexact, underflow]
          then: rounded
          why: A cast to 4 or 2 bits rounds to nearest even.
          source: onnx-int4

      int_to_int.out_of_range: *before_13

      to_float.nan:
        - x: -nan
          out: fp8 not fnuz
          saturate: false
          then: nan
          sign: "-"
          why: The table for saturate=0 keeps the sign of -NaN.
          source: onnx-cast
        - {out: float4_e2m1fn, then: max, source: onnx-float4}
        - &no_float6_rule
          out: fp6
          then: unspecified
          why: The general rule needs an infinity or a NaN, and float6 has no rule of its own.
          source: onnx-cast
      to_float.below_zero:
        then: undefined
        why: A negative value into float8_e8m0fnu is undefined.
        source: onnx-cast
      to_float.inf_saturated:
        - out: fnuz
          versions: 19-23
          then: nan
          why: Until opset 24 the saturating table gives NaN here.
          source: onnx-cast
        - &untabulated_saturated
          out: float8_e8m0fnu
          rounding: [down, nearest_even]
          then: unspecified
          why: The table covers only saturate with up, and no saturate with nearest.
          source: onnx-cast
      to_float.inf:
        - {x: -inf, out: float8_e4m3fn, then: nan, sign: "-", why: The table gives -NaN., source: onnx-cast}
        - &untabulated {<<: *untabulated_saturated, rounding: [up, down]}
        - &float4_limit {out: float4_e2m1fn, then: max, sign: x, source: onnx-float4}
        - *no_float6_rule
      to_float.zero_saturated:
        - &negative_zero {x: -zero, out: float8_e8m0fnu, then: unspecified, source: onnx-cast}
        - {<<: *untabulated_saturated, x: +zero}
        - x: +zero
          rounding: up
          then: smallest
          why: The table says 0, which the format cannot hold; this is the value whose bits are 0.
          source: onnx-cast
      to_float.zero:
        - *negative_zero
        - {<<: *untabulated, x: +zero}
      to_float.overflow_saturated: *untabulated_saturated
      to_float.overflow_stopped: {<<: *untabulated, rounding: down}
      to_float.overflow:
        - {<<: *before_13, out: ieee}
        - *untabulated
        - *float4_limit
        - *no_float6_rule
      to_float.underflow:
        - &past_limit
          saturate: false
          rounding: nearest_even
          then: nan
          why: The table tests the input against the limits before it is rounded.
          source: onnx-cast
        - {<<: *untabulated, saturate: false}
        - {<<: *untabulated_saturated, saturate: true}
      to_float.inexact:
        - {out: [floats, fp6], then: neighbour, why: The text names no rounding., source: onnx-cast}
        - {out: float4_e2m1fn, then: rounded, source: onnx-float4}
        - {<<: *past_limit, out: float8_e8m0fnu, value: fringe}
        - {<<: *untabulated, saturate: false, value: fringe}
        - {<<: *untabulated_saturated, saturate: true, value: fringe}
    agreed:
      onnx-cast:
        - to_bool.zero
        - to_bool.nan
        - to_bool.other
        - float_to_int.in_range
        - int_to_int.out_of_range
        - int_to_int.in_range
        - to_float.nan
        - to_float.inf_saturated
        - to_float.inf
        - to_float.zero
        - to_float.overflow_saturated
        - to_float.overflow
        - to_float.underflow
        - to_float.exact
        - to_float.inexact

  quantize:
    source: onnx-quantizelinear
    about: Scales of int32 and float8_e8m0fnu, and the attribute `precision`, are not covered.
    dtypes:
      - {x: [float32, int32], scale: float32, zero_point: ints8, versions: 10-18}
      - {x: scales, scale: x, zero_point: quantized19, versions: 19-20}
      - {x: scales, scale: x, zero_point: quantized21, versions: 21-22}
      - {x: [scales, int32], scale: scales, zero_point: quantized23, versions: 23-}
      - {x: [scales, int32], scale: scales, zero_point: quantized25, versions: 25-}
      - {x: [scales, int32], scale: scales, zero_point: quantized28, versions: 28-}
    attributes:
      saturate:
        - {out: fp8, default: true}
        - {versions: 19-, status: ignored}
        - {status: absent}
    tables:
      to_float:
        dtypes:
          x: [basic_float, int32]
          scale: basic_float
          zero_point: [float8 signed_float, float6, float4]
          out: zero_point
        steps:
          dividend: {op: cast, inputs: [x], dtype: scale}
          quotient: {op: divide, inputs: [dividend, scale]}
          offset:   {op: cast, inputs: [zero_point], dtype: scale}
          shifted:  {op: add, inputs: [quotient, offset]}
          result:   {op: cast, inputs: [shifted], dtype: out, attributes: {saturate: saturate}}
        rows:
          neg_zero:
            quotient: -zero
            offset: +zero
            then: {one_of: [0, {then: 0, sign: "-"}]}
            why: The formula gives +0, but the text says that a float zero point is usually not used.
            source: onnx-quantizelinear
          nan: {quotient: any, offset: any, result: nan, then: nan, source: onnx-quantizelinear}
          number: {quotient: any, offset: any, result: [finite, inf], then: result, source: onnx-quantizelinear}
    rows:
      to_integer.nan: {then: unspecified, why: The text does not name NaN., source: onnx-quantizelinear}
      to_integer.in_range:
        dtypes: {scale: half}
        out: ints16
        versions: 21-22
        quotient: above_one
        then: unspecified
        why: Before opset 23 the division has no stated precision, and a 16-bit float skips whole numbers.
        source: onnx-quantizelinear
    agreed:
      onnx-quantizelinear:
        [to_integer.pos_inf, to_integer.neg_inf, to_integer.too_high, to_integer.too_low, to_integer.in_range]

  dequantize:
    source: onnx-dequantizelinear
    about: Scales of float8_e8m0fnu, and the attribute `output_dtype`, are not covered.
    dtypes:
      - {x: [ints8, int32], scale: float32, versions: 10-}
      - {x: [quantized19, int32], scale: scales, versions: 19-}
      - {x: quantized21, scale: scales, versions: 21-}
      - {x: quantized23, scale: scales, versions: 23-}
      - {x: quantized25, scale: scales, versions: 25-}
      - {x: quantized28, scale: scales, versions: 28-}
    tables:
      from_int32:
        dtypes: {x: int32, scale: scales, out: scale}
        value: x * scale
        rows:
          zero_point:
            scale: any
            zero_point: nonzero
            then: undefined
            why: With int32 the zero point is supposed to be 0.
            source: onnx-dequantizelinear
          nan: {when: [{scale: nan}, {x: zero, scale: inf}], then: nan, source: onnx-types}
          inf: {scale: inf, then: inf, sign: x * scale, source: onnx-types}
          zero_of_overflow:
            out: float16
            x: above_one
            scale: zero
            then: {one_of: [{then: 0, sign: x * scale}, nan]}
            why: &narrow_product The product is taken in float16, which the other factor may overflow.
            source: onnx-dequantizelinear
          zero: {value: zero, then: 0, sign: x * scale, source: onnx-types}
          overflow: {value: out_of_range, then: inf, sign: value, source: onnx-types}
          may_overflow:
            out: float16
            x: above_one
            then: &near_or_inf {one_of: [neighbour, {ulps: 2}, {then: inf, sign: value}]}
            why: *narrow_product
            source: onnx-dequantizelinear
          exact: {value: exact, then: rounded, source: onnx-dequantizelinear}
          inexact: &rounded_twice
            then: {one_of: [neighbour, {ulps: 2}]}
            why: The other factor may be rounded to the scale's dtype before the product is.
            source: onnx-dequantizelinear
    rows:
      all.zero: &may_overflow
        dtypes: {x: [uint16, int16, float8_e5m2, float8_e5m2fnuz]}
        out: float16
        difference: above_one
        then: {one_of: [{then: 0, sign: difference * scale}, nan]}
        why: *narrow_product
        source: onnx-dequantizelinear
      all.exact: {<<: *may_overflow, then: {one_of: [rounded, {then: inf, sign: value}]}}
      all.inexact:
        - {<<: *may_overflow, difference: finite, then: *near_or_inf}
        - <<: *rounded_twice
          when:
            - {out: [bfloat16, float32], dtypes: {x: [ints16, fp8, fp6]}}
            - {out: float16, dtypes: {x: [float8_e4m3fn, float8_e4m3fnuz]}}
        - when:
            - {dtypes: {x: [ints8, ints4, ints2, float4_e2m1fn]}}
            - {out: float16, dtypes: {x: fp6}}
          then: neighbour
          why: The text names no rounding.
          source: onnx-dequantizelinear
    agreed:
      onnx-dequantizelinear: [all.zero, all.exact]
      onnx-types: [all.nan, all.zero_times_inf, all.inf, all.overflow]

  # Arithmetic

  add:
    source: onnx-add
    dtypes: &arithmetic
      - {x: [ieee, wide_ints]}
      - {x: bfloat16, versions: 13-}
      - {x: ints, versions: 14-}
    rows:
      floats.inexact: &any_rounding {then: neighbour, why: The text names no rounding., source: onnx-add}
      integers.overflow: &no_overflow_rule
        then: unspecified
        why: The text does not say what integer overflow gives.
        source: onnx-add
    agreed:
      onnx-add: [floats.exact, integers.in_range]
      onnx-types:
        - floats.nan
        - floats.opposite_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zeros
        - floats.overflow
        - floats.exact_zero

  subtract:
    source: onnx-sub
    dtypes: *arithmetic
    rows:
      floats.inexact: {<<: *any_rounding, source: onnx-sub}
      integers.overflow: {<<: *no_overflow_rule, source: onnx-sub}
    agreed:
      onnx-sub: [floats.exact, integers.in_range]
      onnx-types:
        - floats.nan
        - floats.same_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zero
        - floats.overflow
        - floats.exact_zero

  multiply:
    source: onnx-mul
    dtypes: *arithmetic
    rows:
      floats.inexact: {<<: *any_rounding, source: onnx-mul}
      integers.overflow: {<<: *no_overflow_rule, source: onnx-mul}
    agreed:
      onnx-mul: [floats.exact, integers.in_range]
      onnx-types: [floats.nan, floats.zero_times_inf, floats.inf, floats.zero, floats.overflow]

  divide:
    source: onnx-div
    dtypes: &floats_13
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact: {<<: *any_rounding, source: onnx-div}
    agreed:
      onnx-div: floats.exact
      onnx-types:
        - floats.nan
        - floats.indeterminate
        - floats.x_inf
        - floats.by_zero
        - floats.by_inf
        - floats.zero
        - floats.overflow

  trunc_divide:
    source: onnx-div
    about: Div on integers.
    dtypes:
      - {x: wide_ints}
      - {x: ints, versions: 14-}
    rows:
      integers.by_zero: &no_zero_divisor_rule
        then: unspecified
        why: The text does not say what an integer divided by zero gives.
        source: onnx-div
      integers.overflow: {<<: *no_overflow_rule, source: onnx-div}
    agreed:
      onnx-div: integers.in_range

  remainder:
    source: onnx-mod
    about: Mod with fmod=0.
    dtypes:
      - {x: ints, versions: 10-}
      - {x: floats, versions: 28-}
    rows:
      floats.inexact: {<<: *any_rounding, source: onnx-mod}
      integers.by_zero: {<<: *no_zero_divisor_rule, source: onnx-mod}
    agreed:
      onnx-mod:
        - floats.nan
        - floats.x_inf
        - floats.by_zero
        - floats.zero_by_inf
        - floats.by_like_inf
        - floats.by_unlike_inf
        - floats.exact_zero
        - floats.exact
        - integers.min_by_minus_one
        - integers.in_range

  fmod:
    source: onnx-mod
    about: Mod with fmod=1. From opset 13 to 27 the text allows that on floats alone.
    dtypes:
      - {x: [ieee, ints], versions: 10-12}
      - {x: floats, versions: 13-}
      - {x: ints, versions: 28-}
    rows:
      floats.by_zero:
        versions: 10-12
        then: unspecified
        why: The text leaves a zero "dividend" to the platform, and surely means the divisor.
        source: onnx-mod
      floats.by_inf: &either_zero_remainder
        x: -zero
        y: [positive, +inf]
        then: {one_of: [-0, 0]}
        why: Either zero may be returned for -0 and a positive divisor.
        source: onnx-mod
      floats.exact_zero: *either_zero_remainder
      integers.by_zero: {<<: *no_zero_divisor_rule, source: onnx-mod}
    agreed:
      onnx-mod:
        - floats.nan
        - floats.x_inf
        - floats.by_zero
        - floats.by_inf
        - floats.exact_zero
        - floats.exact
        - integers.min_by_minus_one
        - integers.in_range

  pow:
    source: onnx-pow
    about: >-
      From opset 12 the exponent has a dtype of its own, and is not converted. The default has no such call, so in
      an open cell such as 0 to the power 0 the kernel then gives 0; `strict=True` makes that an error.
    dtypes:
      - {x: ieee, y: x}
      - {x: [ieee, int32, int64], y: [ieee, ints], versions: 12-}
      - {x: bfloat16, y: [ieee, ints], versions: 13-}
      - {x: [floats, int32, int64], y: bfloat16, versions: 15-}
    tables:
      floats:
        dtypes: {x: floats, y: [floats, ints]}
        rows: {include: pow.floats}
      integers:
        dtypes: {x: [int32, int64], y: ints}
        rows: {include: pow.integers}
      integer_by_float:
        dtypes: {x: [int32, int64], y: floats}
        rows:
          open:
            when:
              - {y: [nan, inf]}
              - {x: zero, y: zero}
              - {value: [none, fringe, out_of_range]}
            then: unspecified
            why: The text covers no special value or overflow for an integer result.
            source: onnx-pow
          whole: {value: [zero, exact], then: rounded, source: onnx-pow}
          long_fraction:
            out: int64
            when: &may_be_large [{x: past_width, y: positive}, {x: above_one, y: +above_one}]
            then: {ulps: 2048}
            why: The text states no accuracy, and float64 has 11 bits fewer than the result.
            source: onnx-pow
          short_fraction:
            out: int32
            when: *may_be_large
            then: {ulps: 512}
            why: The text states no accuracy, and this is 4 ULPs of float32 at the top of the range.
            source: onnx-pow
          fraction:
            value: in_range
            then: neighbour
            why: The text does not say which way a fraction goes.
            source: onnx-pow
    rows:
      floats.minus_one_to_inf: &convention
        then: unspecified
        why: The text gives no special values, and this one is a convention.
        source: onnx-pow
      floats.snan: {<<: *convention, when: [{y: zero}, {x: +one}]}
      floats.zero_exponent: {<<: *convention, x: [nan, inf, zero]}
      floats.base_one: {<<: *convention, y: [nan, inf]}
      floats.grows_to_inf: {<<: *convention, x: -any}
      floats.shrinks_to_zero: {<<: *convention, x: -any}
      floats.odd_pole: {<<: *convention, x: -zero}
      floats.pole: {<<: *convention, when: [{x: -zero}, {x: -inf, y: fractional}]}
      floats.zero: {<<: *convention, x: -any, y: fractional}
      floats.exact: &no_bound {then: approximate, why: The text states no accuracy., source: onnx-pow}
      floats.inexact_float64: *no_bound
      floats.inexact_wide: *no_bound
      floats.inexact: *no_bound
      integers.zero_to_negative: &negative_exponent
        then: unspecified
        why: The text does not say what a negative integer exponent gives.
        source: onnx-pow
      integers.unit_to_negative: *negative_exponent
      integers.negative_exponent: *negative_exponent
      integers.in_range: {<<: *convention, x: zero, y: zero}
      integers.overflow: {<<: *no_overflow_rule, source: onnx-pow}
    agreed:
      onnx-pow: [floats.zero_exponent, floats.base_one, integers.in_range]
      onnx-types:
        - floats.snan
        - floats.nan
        - floats.grows_to_inf
        - floats.shrinks_to_zero
        - floats.odd_pole
        - floats.pole
        - floats.odd_zero
        - floats.zero
        - floats.negative_base
        - floats.overflow

  negative:
    source: onnx-neg
    dtypes:
      - {x: [ieee, signed_ints]}
      - {x: bfloat16, versions: 13-}
    rows:
      integers.overflow: {<<: *no_overflow_rule, source: onnx-neg}
    agreed:
      onnx-neg: [floats.inf, floats.zero, floats.nonzero, integers.in_range]
      onnx-types: floats.nan

  abs:
    source: onnx-abs
    dtypes: &numbers_13
      - {x: [ieee, ints]}
      - {x: bfloat16, versions: 13-}
    rows:
      integers.overflow: {<<: *no_overflow_rule, source: onnx-abs}
    agreed:
      onnx-abs: [floats.inf, floats.nonzero, integers.in_range]
      onnx-types: [floats.nan, floats.zero]

  sign:
    source: onnx-sign
    dtypes:
      - {x: [ieee, ints], versions: 9-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan: &no_nan_rule {then: unspecified, why: The text does not name NaN., source: onnx-sign}
      all.zero: &either_zero
        x: -zero
        then: {one_of: [0, -0]}
        why: The text does not give the sign of a zero result.
        source: onnx-sign
    agreed:
      onnx-sign: [all.zero, all.positive, all.negative]

  reciprocal:
    source: onnx-reciprocal
    dtypes: *floats_13
    rows:
      floats.inexact: {<<: *any_rounding, source: onnx-reciprocal}
    agreed:
      onnx-reciprocal: floats.exact
      onnx-types: [floats.nan, floats.zero, floats.inf, floats.overflow]

  sqrt:
    source: onnx-sqrt
    dtypes: *floats_13
    rows:
      floats.zero: {<<: *either_zero, source: onnx-sqrt}
      floats.inexact: {<<: *any_rounding, source: onnx-sqrt}
    agreed:
      onnx-sqrt: [floats.zero, floats.negative, floats.exact]
      onnx-types: [floats.nan, floats.inf]

  # Rounding to a whole number

  floor:
    source: onnx-floor
    dtypes: *floats_13
    agreed:
      onnx-floor: &whole [floats.nan, floats.inf, floats.exact_zero, floats.exact]

  ceil:
    source: onnx-ceil
    dtypes: *floats_13
    rows:
      floats.exact_zero: {<<: *either_zero, x: negative, source: onnx-ceil}
    agreed:
      onnx-ceil: *whole

  round:
    source: onnx-round
    dtypes:
      - {x: ieee, versions: 11-}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.exact_zero: {<<: *either_zero, x: negative, source: onnx-round}
    agreed:
      onnx-round: *whole

  # Selection

  maximum:
    source: onnx-max
    dtypes: &ordered
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan: {<<: *no_nan_rule, source: onnx-max}
      all.mixed_zeros: &unranked_zeros
        then: {one_of: [0, -0]}
        why: The text does not rank the two zeros.
        source: onnx-max
    agreed:
      onnx-max: &winners [all.x_by_inf, all.y_by_inf, all.x_wins, all.y_wins]

  minimum:
    source: onnx-min
    dtypes: *ordered
    rows:
      all.nan: {<<: *no_nan_rule, source: onnx-min}
      all.mixed_zeros: {<<: *unranked_zeros, source: onnx-min}
    agreed:
      onnx-min: *winners

  clip:
    source: onnx-clip
    about: >-
      Before opset 11 the bounds are attributes. ONNX fills in a missing bound with the largest finite value,
      so pass that to get its result for an infinite input.
    dtypes: *ordered
    tables:
      before_13:
        dtypes: {x: [ieee, ints]}
        versions: 7-12
        steps:
          crossed: {op: less, inputs: [max, min]}
          raised: {op: maximum, inputs: [x, min]}
          lowered: {op: minimum, inputs: [raised, max]}
        rows:
          crossed:
            crossed: one
            lowered: any
            then: unspecified
            why: Before opset 13 the text does not say which bound wins where min is above max.
            source: onnx-clip
          ordered: {lowered: any, then: lowered, source: onnx-clip}

  where:
    source: onnx-where
    dtypes:
      - {x: [bool, ieee, ints], versions: 9-}
      - {x: bfloat16, versions: 16-}
    agreed:
      onnx-where: [all.nan, all.first, all.second]

  # Tests and comparisons

  isnan:
    source: onnx-isnan
    dtypes:
      - {x: ieee, versions: 9-}
      - {x: bfloat16, versions: 13-}
      - {x: fp8, versions: 20-}
    agreed:
      onnx-isnan: [all.nan, all.number]

  isinf:
    source: onnx-isinf
    dtypes:
      - {x: [float32, float64], versions: 10-}
      - {x: [half, fp8], versions: 20-}
    agreed:
      onnx-isinf: [all.pos_inf, all.neg_inf, all.undetected, all.nan, all.finite]

  equal:
    source: onnx-equal
    dtypes:
      - {x: [bool, int32, int64]}
      - {x: [ieee, ints], versions: 11-}
      - {x: bfloat16, versions: 13-}
    agreed:
      onnx-equal: &order [all.less, all.equal, all.greater]
      onnx-types: &special_order [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  less:
    source: onnx-less
    dtypes: &strictly_compared
      - {x: ieee}
      - {x: ints, versions: 9-}
      - {x: bfloat16, versions: 13-}
    agreed: {onnx-less: *order, onnx-types: *special_order}

  greater:
    source: onnx-greater
    dtypes: *strictly_compared
    agreed: {onnx-greater: *order, onnx-types: *special_order}

  less_equal:
    source: onnx-lessorequal
    dtypes: &loosely_compared
      - {x: [ieee, ints], versions: 12-}
      - {x: bfloat16, versions: 16-}
    agreed: {onnx-lessorequal: *order, onnx-types: *special_order}

  greater_equal:
    source: onnx-greaterorequal
    dtypes: *loosely_compared
    agreed: {onnx-greaterorequal: *order, onnx-types: *special_order}

  # Bits and logic

  bitwise_and:
    source: onnx-bitwiseand
    dtypes: &bitwise {x: ints, versions: 18-}
    agreed: {onnx-bitwiseand: integers.bits}

  bitwise_or:
    source: onnx-bitwiseor
    dtypes: *bitwise
    agreed: {onnx-bitwiseor: integers.bits}

  bitwise_xor:
    source: onnx-bitwisexor
    dtypes: *bitwise
    agreed: {onnx-bitwisexor: integers.bits}

  bitwise_invert:
    source: onnx-bitwisenot
    dtypes: *bitwise
    agreed: {onnx-bitwisenot: integers.bits}

  bitwise_left_shift:
    source: onnx-bitshift
    dtypes: &shifted
      - {x: unsigned_ints, versions: 11-}
      - {x: signed_ints, versions: 28-}
    rows:
      integers.past_width: &long_shift
        versions: 11-27
        then: unspecified
        why: Before opset 28 the text does not cover a count of the width or more.
        source: onnx-bitshift
    agreed:
      onnx-bitshift: [integers.negative_count, integers.past_width, integers.in_range, integers.overflow]

  bitwise_right_shift:
    source: onnx-bitshift
    dtypes: *shifted
    rows:
      integers.past_width: *long_shift
    agreed:
      onnx-bitshift:
        - integers.negative_count
        - integers.negative_count_sign
        - integers.past_width
        - integers.past_width_sign
        - integers.in_range

  logical_and:
    source: onnx-and
    agreed: {onnx-and: [bools.both, bools.other]}

  logical_or:
    source: onnx-or
    agreed: {onnx-or: [bools.neither, bools.other]}

  logical_xor:
    source: onnx-xor
    agreed: {onnx-xor: [bools.same, bools.different]}

  logical_not:
    source: onnx-not
    agreed: {onnx-not: [bools.zero, bools.one]}

  # Transcendental functions

  exp:
    source: onnx-exp
    dtypes: *floats_13
    rows:
      floats.inexact_float64: &exp {<<: *no_bound, source: onnx-exp}
      floats.inexact_wide: *exp
      floats.inexact: *exp
    agreed:
      onnx-exp: floats.exact
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf, floats.overflow]

  log:
    source: onnx-log
    dtypes: *floats_13
    rows:
      floats.inexact_float64: &log {<<: *no_bound, source: onnx-log}
      floats.inexact_wide: *log
      floats.inexact: *log
    agreed:
      onnx-log: floats.exact_zero
      onnx-types: [floats.nan, floats.negative, floats.zero, floats.pos_inf]

  sin:
    source: onnx-sin
    dtypes: &floats_22
      - {x: ieee}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.zero: {<<: *either_zero, source: onnx-sin}
      floats.inexact_float64: &sin {<<: *no_bound, source: onnx-sin}
      floats.inexact_wide: *sin
      floats.inexact: *sin
    agreed:
      onnx-sin: floats.zero
      onnx-types: [floats.nan, floats.inf]

  cos:
    source: onnx-cos
    dtypes: *floats_22
    rows:
      floats.inexact_float64: &cos {<<: *no_bound, source: onnx-cos}
      floats.inexact_wide: *cos
      floats.inexact: *cos
    agreed:
      onnx-cos: floats.exact
      onnx-types: [floats.nan, floats.inf]

  tanh:
    source: onnx-tanh
    dtypes: *floats_13
    rows:
      floats.zero: {<<: *either_zero, source: onnx-tanh}
      floats.inexact_float64: &tanh {<<: *no_bound, source: onnx-tanh}
      floats.inexact_wide: *tanh
      floats.inexact: *tanh
    agreed:
      onnx-tanh: floats.zero
      onnx-types: [floats.nan, floats.inf]

  erf:
    source: onnx-erf
    about: The integer inputs of opsets 9 to 12 are not covered.
    dtypes:
      - {x: ieee, versions: 9-}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.zero: {<<: *either_zero, source: onnx-erf}
      floats.inexact_float64: &erf {<<: *no_bound, source: onnx-erf}
      floats.inexact_wide: *erf
      floats.inexact: *erf
    agreed:
      onnx-erf: floats.zero
      onnx-types: [floats.nan, floats.inf]

  # Activations. Each text gives a formula, so what that yields step by step in the dtype is allowed too.

  relu:
    source: onnx-relu
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
      - {x: signed_ints, versions: 14-}
    rows:
      all.nan: {<<: *no_nan_rule, source: onnx-relu}
      all.neg_zero: {<<: *unranked_zeros, source: onnx-relu}
    agreed:
      onnx-relu: [all.pos_inf, all.neg_inf, all.negative, all.other]

  leaky_relu:
    source: onnx-leakyrelu
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 16-}
    rows:
      floats.inexact:
        - {<<: *any_rounding, out: [float32, float64], source: onnx-leakyrelu}
        - out: half
          then: {one_of: [neighbour, {ulps: 2}]}
          why: The function body rounds alpha to the dtype before it multiplies.
          source: onnx-leakyrelu
    agreed:
      onnx-leakyrelu: [floats.nan, floats.not_negative, floats.exact]
      onnx-types: [floats.flat_neg_inf, floats.neg_inf, floats.exact_zero, floats.overflow]

  sigmoid:
    source: onnx-sigmoid
    dtypes: *floats_13
    rows:
      floats.inexact_float64: &sigmoid
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1023}]}
        why: The text states no accuracy, and its formula gives 0 once exp(-x) overflows.
        source: onnx-sigmoid
      floats.inexact_wide: &sigmoid32
        {<<: *sigmoid, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-127}]}}
      floats.inexact:
        - {<<: *sigmoid32, out: bfloat16}
        - {<<: *sigmoid, out: float16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-15}]}}
    agreed:
      onnx-sigmoid: floats.exact
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf]

  softplus:
    source: onnx-softplus
    dtypes: *floats_22
    rows:
      floats.exact: &softplus_high
        x: +above_one
        then: {one_of: [approximate, inf]}
        why: The text states no accuracy, and its formula gives infinity once exp(x) overflows.
        source: onnx-softplus
      floats.inexact_float64:
        - *softplus_high
        - &softplus_low
          x: [below_one, one, negative]
          then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-51}]}
          why: The text states no accuracy, and its formula loses a small exp(x) when it adds 1.
          source: onnx-softplus
      floats.inexact_wide:
        - *softplus_high
        - {<<: *softplus_low, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-22}]}}
      floats.inexact:
        - *softplus_high
        - {<<: *softplus_low, out: float16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-10}]}}
        - {<<: *softplus_low, out: bfloat16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-7}]}}
    agreed:
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf]

  gelu:
    source: onnx-gelu
    dtypes: {x: floats, versions: 20-}
    rows:
      by_erf.neg_inf: &gelu_limit
        then: {one_of: [-0, 0, nan]}
        why: The limit is zero, and the formula gives -inf times 0.
        source: onnx-gelu
      by_erf.inexact_float64:
        - &gelu {<<: *no_bound, x: [positive, -below_one], source: onnx-gelu}
        - &gelu_low
          x: [-one, -above_one]
          then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-49}]}
          why: The text states no accuracy, and its formula cancels when it adds 1 to a value near -1.
          source: onnx-gelu
      by_erf.inexact_wide: &gelu32
        - *gelu
        - {<<: *gelu_low, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-20}]}}
      by_erf.inexact: &gelu16
        - *gelu
        - {<<: *gelu_low, out: float16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-9}]}}
        - {<<: *gelu_low, out: bfloat16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-6}]}}
      by_tanh.neg_inf: *gelu_limit
      by_tanh.inexact_float64:
        - &float32_constants
          x: [positive, -below_one]
          then: {ulps: 268435456}
          why: The function body holds its constants in float32, which may cost 2^28 ULPs of float64.
          source: onnx-gelu
        - {<<: *float32_constants, x: [-one, -above_one], then: {ulps: 0, absolute: 0x1p-26}}
      by_tanh.inexact_wide: *gelu32
      by_tanh.inexact: *gelu16
    agreed:
      onnx-types: [by_erf.nan, by_erf.zero, by_erf.pos_inf, by_tanh.nan, by_tanh.zero, by_tanh.pos_inf]

  # Reductions

  reduce_max:
    source: onnx-reducemax
    dtypes: &reduced
      - {x: [ieee, wide_ints]}
      - {x: ints8, versions: 12-}
      - {x: bfloat16, versions: 13-}
      - {x: bool, versions: 20-}
    rows:
      all.empty: &empty_at_12
        versions: 12
        then: unspecified
        why: The text of this one opset lacks the rule for no elements.
        source: onnx-reducemax
      all.nan: {<<: *no_nan_rule, source: onnx-reducemax}
    agreed:
      onnx-reducemax: [all.empty, all.numbers]

  reduce_min:
    source: onnx-reducemin
    dtypes: *reduced
    rows:
      all.empty: {<<: *empty_at_12, source: onnx-reducemin}
      all.nan: {<<: *no_nan_rule, source: onnx-reducemin}
    agreed:
      onnx-reducemin: [all.empty, all.numbers]

  argmax:
    source: onnx-argmax
    dtypes: *numbers_13
    attributes: &tie_attribute
      select_last_index: {versions: 7-11, status: absent}
    rows:
      all.empty: &no_index
        then: undefined
        why: There is no index to give. Opset 11 forbids this input, and the others do not mention it.
        source: onnx-argmax
      all.last_nan: {<<: *no_nan_rule, source: onnx-argmax}
      all.first_nan: {<<: *no_nan_rule, source: onnx-argmax}
      all.first: &any_tie
        versions: 7-11
        then: {one_of: [first_index, last_index]}
        why: Before opset 12 the text does not say which of tied elements wins.
        source: onnx-argmax
    agreed:
      onnx-argmax: [all.last, all.first]

  argmin:
    source: onnx-argmin
    dtypes: *numbers_13
    attributes: *tie_attribute
    rows:
      all.empty: {<<: *no_index, source: onnx-argmin}
      all.last_nan: {<<: *no_nan_rule, source: onnx-argmin}
      all.first_nan: {<<: *no_nan_rule, source: onnx-argmin}
      all.first: {<<: *any_tie, source: onnx-argmin}
    agreed:
      onnx-argmin: [all.last, all.first]
