# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: onnx
extends: default
kind: standard
about: >-
  The ONNX operators, by opset. What plainly follows from IEEE 754 types counts as said; a rounding does not.
describes: the operator texts of ONNX 1.24.0, which has amended some older opsets
versions: 7-29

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
      `rounding` is ONNX's round_mode, for float8_e8m0fnu alone; nearest_even stands for its "nearest", whose
      ties go up.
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
      to_bool.nan:   {versions: 7-12, then: unspecified,
                      why: Before opset 13 the text only warns that a value may change.}
      to_bool.other: {versions: 7-12, x: [nonzero not +one, inf], then: unspecified,
                      why: Before opset 13 the text only warns that a value may change.}

      float_to_int.nan:      {then: unspecified, why: The text does not name NaN.}
      float_to_int.pos_inf:
        - {versions: 7-12, then: unspecified, why: Before opset 13 the text only warns that a value may change.}
        - {versions: 13-, then: undefined, why: A float out of an integer type's range is undefined.}
      float_to_int.neg_inf:
        - {versions: 7-12, then: unspecified, why: Before opset 13 the text only warns that a value may change.}
        - {versions: 13-, then: undefined, why: A float out of an integer type's range is undefined.}
      float_to_int.too_high:
        - {versions: 7-12, then: unspecified, why: Before opset 13 the text only warns that a value may change.}
        - {versions: 13-, then: undefined, why: A float out of an integer type's range is undefined.}
      float_to_int.too_low:
        - {versions: 7-12, then: unspecified, why: Before opset 13 the text only warns that a value may change.}
        - {versions: 13-, then: undefined, why: A float out of an integer type's range is undefined.}
      float_to_int.in_range:
        - {versions: 7-12, value: fringe, then: unspecified,
           why: Before opset 13 the text only warns that a value may change.}
        - {versions: 13-, value: fringe, then: undefined,
           why: The text does not say that range is tested after rounding.}
        - {out: ints, value: [inexact, underflow], then: neighbour,
           why: The text does not say which way a fraction goes.}
        - {out: [ints4, ints2], value: [inexact, underflow], then: rounded,
           why: A cast to 4 or 2 bits rounds to nearest even., source: onnx-int4}

      int_to_int.out_of_range: {versions: 7-12, then: unspecified,
                                why: Before opset 13 the text only warns that a value may change.}

      to_float.nan:
        - {out: fp8 not fnuz, x: -nan, saturate: false, then: nan, sign: "-",
           why: The table for saturate=0 keeps the sign of -NaN.}
        - {out: float4_e2m1fn, then: max, source: onnx-float4}
        - {out: fp6, then: unspecified,
           why: "The general rule needs an infinity or a NaN, and float6 has no rule of its own."}
      to_float.below_zero:         {then: undefined, why: A negative value into float8_e8m0fnu is undefined.}
      to_float.inf_saturated:
        - {versions: 19-23, out: fnuz, then: nan, why: Until opset 24 the saturating table gives NaN here.}
        - {out: float8_e8m0fnu, rounding: [down, nearest_even], then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
      to_float.inf:
        - {out: float8_e4m3fn, x: -inf, then: nan, sign: "-", why: The table gives -NaN.}
        - {out: float8_e8m0fnu, rounding: [up, down], then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
        - {out: float4_e2m1fn, then: max, sign: x, source: onnx-float4}
        - {out: fp6, then: unspecified,
           why: "The general rule needs an infinity or a NaN, and float6 has no rule of its own."}
      to_float.zero_saturated:
        - {out: float8_e8m0fnu, x: -zero, then: unspecified}
        - {out: float8_e8m0fnu, rounding: [down, nearest_even], x: +zero, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
        - {x: +zero, rounding: up, then: smallest,
           why: "The table says 0, which the format cannot hold; this is the value whose bits are 0."}
      to_float.zero:
        - {dtypes: {x: fp8 not fnuz}, out: [float16, bfloat16, float32], x: -zero, then: -0, source: onnx-float8-zero,
           why: "Cast keeps a value that the result can hold, but the note on float8 lets -0 lose its sign."}
        - {out: float8_e8m0fnu, x: -zero, then: unspecified}
        - {out: float8_e8m0fnu, rounding: [up, down], x: +zero, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
      to_float.overflow_saturated: {out: float8_e8m0fnu, rounding: [down, nearest_even], then: unspecified,
                                    why: "The table covers only saturate with up, and no saturate with nearest."}
      to_float.overflow_stopped:   {out: float8_e8m0fnu, rounding: down, then: unspecified,
                                    why: "The table covers only saturate with up, and no saturate with nearest."}
      to_float.overflow:
        - {versions: 7-12, out: ieee, then: unspecified,
           why: Before opset 13 the text only warns that a value may change.}
        - {out: float8_e8m0fnu, rounding: [up, down], then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
        - {out: float4_e2m1fn, then: max, sign: x, source: onnx-float4}
        - {out: fp6, then: unspecified,
           why: "The general rule needs an infinity or a NaN, and float6 has no rule of its own."}
      to_float.underflow:
        - {saturate: false, rounding: nearest_even, then: nan,
           why: The table tests the input against the limits before it is rounded.}
        - {out: float8_e8m0fnu, rounding: [up, down], saturate: false, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
        - {out: float8_e8m0fnu, rounding: [down, nearest_even], saturate: true, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
      to_float.inexact:
        - {out: [floats, fp6], then: neighbour, why: The text names no rounding.}
        - {out: float4_e2m1fn, then: rounded, source: onnx-float4}
        - {out: float8_e8m0fnu, saturate: false, rounding: nearest_even, value: fringe, then: nan,
           why: The table tests the input against the limits before it is rounded.}
        - {out: float8_e8m0fnu, rounding: [up, down], saturate: false, value: fringe, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
        - {out: float8_e8m0fnu, rounding: [down, nearest_even], saturate: true, value: fringe, then: unspecified,
           why: "The table covers only saturate with up, and no saturate with nearest."}
    agreed:
      onnx-cast:
        [to_bool.zero, to_bool.nan, to_bool.other, float_to_int.in_range, int_to_int.out_of_range,
         int_to_int.in_range, to_float.nan, to_float.inf_saturated, to_float.inf, to_float.zero,
         to_float.overflow_saturated, to_float.overflow, to_float.underflow, to_float.exact, to_float.inexact]

  cast_like:
    source: onnx-castlike
    about: This is `round_mode` at its default. `cast` covers the others.
    dtypes:
      - {x: cast13, like: cast13, versions: 15-}
      - {x: cast19, like: cast19, versions: 19-}
      - {x: cast21, like: cast21, versions: 21-}
      - {x: cast23, like: cast23, versions: 23-}
      - {x: cast24, like: cast24, versions: 24-}
      - {x: cast25, like: cast25, versions: 25-}
    attributes:
      saturate:
        - {out: [fp8, float8_e8m0fnu], default: true}
        - {versions: 19-, status: ignored}
        - {status: absent}
    tables:
      to_e8m0:
        dtypes: {x: any, like: float8_e8m0fnu, out: like}
        steps:
          result: {op: cast, inputs: [x], dtype: like, attributes: {saturate: saturate, rounding: up}}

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
          neg_zero: {quotient: -zero, offset: +zero, then: {one_of: [0, {then: 0, sign: "-"}]},
                     why: "The formula gives +0, but the text says that a float zero point is usually not used."}
          nan:      {quotient: any, offset: any, result: nan, then: nan}
          number:   {quotient: any, offset: any, result: [finite, inf], then: result}
    rows:
      to_integer.nan:      {then: unspecified, why: The text does not name NaN.}
      to_integer.in_range:
        {versions: 21-22, dtypes: {scale: half}, out: ints16, quotient: above_one, then: unspecified,
         why: "Before opset 23 the division has no stated precision, and a 16-bit float skips whole numbers."}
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
          zero_point:       {scale: any, zero_point: nonzero, then: undefined,
                             why: With int32 the zero point is supposed to be 0.}
          nan:              {when: [{scale: nan}, {x: zero, scale: inf}], then: nan, source: onnx-types}
          inf:              {scale: inf, then: inf, sign: x * scale, source: onnx-types}
          zero_of_overflow:
            {out: float16, x: ["> 65504", "< -65504"], scale: zero,
             then: {one_of: [{then: 0, sign: x * scale}, nan]},
             why: "The product is taken in float16, which the other factor may overflow."}
          zero:             {value: zero, then: 0, sign: x * scale, source: onnx-types}
          overflow:         {value: out_of_range, then: inf, sign: value, source: onnx-types}
          may_overflow:
            {out: float16, x: ["> 65504", "< -65504"], then: {one_of: [neighbour, {ulps: 2}, {then: inf, sign: value}]},
             why: "The product is taken in float16, which the other factor may overflow."}
          exact:            {value: exact, then: rounded}
          inexact:          {then: {one_of: [neighbour, {ulps: 2}]},
                             why: The other factor may be rounded to the scale's dtype before the product is.}
    rows:
      all.zero:
        dtypes: {x: [uint16, int16, float8_e5m2, float8_e5m2fnuz]}
        out: float16
        difference: ["> 65504", "< -65504"]
        then: {one_of: [{then: 0, sign: difference * scale}, nan]}
        why: The product is taken in float16, which the other factor may overflow.
      all.exact:
        dtypes: {x: [uint16, int16, float8_e5m2, float8_e5m2fnuz]}
        out: float16
        difference: ["> 65504", "< -65504"]
        then: {one_of: [rounded, {then: inf, sign: value}]}
        why: The product is taken in float16, which the other factor may overflow.
      all.inexact:
        - dtypes: {x: [uint16, int16, float8_e5m2, float8_e5m2fnuz]}
          out: float16
          difference: ["> 65504", "< -65504"]
          then: {one_of: [neighbour, {ulps: 2}, {then: inf, sign: value}]}
          why: The product is taken in float16, which the other factor may overflow.
        - when:
            - {out: [bfloat16, float32], dtypes: {x: [ints16, fp8, fp6]}}
            - {out: float16, dtypes: {x: [float8_e4m3fn, float8_e4m3fnuz]}}
            - {out: float16, dtypes: {x: [ints16, float8_e5m2, float8_e5m2fnuz]}, difference: ">= -65504 <= 65504"}
          then: {one_of: [neighbour, {ulps: 2}]}
          why: The other factor may be rounded to the scale's dtype before the product is.
        - when: [{dtypes: {x: [ints8, ints4, ints2, float4_e2m1fn]}}, {out: float16, dtypes: {x: fp6}}]
          then: neighbour
          why: The text names no rounding.
    agreed:
      onnx-dequantizelinear: [all.zero, all.exact]
      onnx-types: [all.nan, all.zero_times_inf, all.inf, all.overflow]

  dynamic_quantize_linear:
    source: onnx-dynamicquantizelinear
    dtypes: {x: float32, versions: 11-}
    agreed:
      onnx-dynamicquantizelinear: [scale.finite, zero_point.finite, y.finite]
      onnx-types: [scale.nan, scale.not_finite, zero_point.not_finite, y.not_finite]

  # Arithmetic

  add:
    source: onnx-add
    dtypes:
      - {x: [ieee, wide_ints]}
      - {x: bfloat16, versions: 13-}
      - {x: ints, versions: 14-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding.}
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-add: [floats.exact, integers.in_range]
      onnx-types:
        [floats.nan, floats.opposite_infs, floats.x_inf, floats.y_inf, floats.neg_zeros, floats.overflow,
         floats.exact_zero]

  subtract:
    source: onnx-sub
    dtypes:
      - {x: [ieee, wide_ints]}
      - {x: bfloat16, versions: 13-}
      - {x: ints, versions: 14-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding.}
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-sub: [floats.exact, integers.in_range]
      onnx-types:
        [floats.nan, floats.same_infs, floats.x_inf, floats.y_inf, floats.neg_zero, floats.overflow,
         floats.exact_zero]

  multiply:
    source: onnx-mul
    dtypes:
      - {x: [ieee, wide_ints]}
      - {x: bfloat16, versions: 13-}
      - {x: ints, versions: 14-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding.}
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-mul: [floats.exact, integers.in_range]
      onnx-types: [floats.nan, floats.zero_times_inf, floats.inf, floats.zero, floats.overflow]

  divide:
    source: onnx-div
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding.}
    agreed:
      onnx-div: floats.exact
      onnx-types:
        [floats.nan, floats.indeterminate, floats.x_inf, floats.by_zero, floats.by_inf, floats.zero, floats.overflow]

  trunc_divide:
    source: onnx-div
    about: Div on integers.
    dtypes:
      - {x: wide_ints}
      - {x: ints, versions: 14-}
    rows:
      integers.by_zero:  {then: unspecified, why: The text does not say what an integer divided by zero gives.}
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-div: integers.in_range

  remainder:
    source: onnx-mod
    about: Mod with fmod=0.
    dtypes:
      - {x: ints, versions: 10-}
      - {x: floats, versions: 28-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding., source: onnx-mod-formula}
      integers.by_zero: {then: unspecified, why: The text does not say what an integer divided by zero gives.}
    agreed:
      onnx-mod-formula: [floats.exact]
      onnx-mod:
        [floats.nan, floats.x_inf, floats.by_zero, floats.zero_by_inf, floats.by_like_inf, floats.by_unlike_inf,
         floats.exact_zero, integers.min_by_minus_one, integers.in_range]

  fmod:
    source: onnx-mod
    about: Mod with fmod=1. From opset 13 to 27 the text allows that on floats alone.
    dtypes:
      - {x: [ieee, ints], versions: 10-12}
      - {x: floats, versions: 13-}
      - {x: ints, versions: 28-}
    rows:
      floats.by_zero:    {versions: 10-12, then: unspecified,
                          why: 'The text leaves a zero "dividend" to the platform, and surely means the divisor.'}
      floats.by_inf:     {x: -zero, y: [positive, +inf], then: {one_of: [-0, 0]},
                          why: Either zero may be returned for -0 and a positive divisor.}
      floats.exact_zero: {x: -zero, y: [positive, +inf], then: {one_of: [-0, 0]},
                          why: Either zero may be returned for -0 and a positive divisor.}
      integers.by_zero: {then: unspecified, why: The text does not say what an integer divided by zero gives.}
    agreed:
      onnx-mod-formula: [floats.exact]
      onnx-mod:
        [floats.nan, floats.x_inf, floats.by_zero, floats.by_inf, floats.exact_zero,
         integers.min_by_minus_one, integers.in_range]

  pow:
    source: onnx-pow
    about: >-
      From opset 12 the exponent has a dtype of its own, and is not converted. The default has no such call,
      so in an open cell such as 0 to the power 0 the kernel then gives 0; `strict=True` makes that an error.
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
            {when: [{y: [nan, inf]}, {x: zero, y: zero}, {value: [none, fringe, out_of_range]}], then: unspecified,
             why: The text covers no special value or overflow for an integer result.}
          whole:          {value: [zero, exact], then: rounded}
          long_fraction:
            {out: int64, value: "> 0x1p55", then: {ulps: 2048},
             why: "The text states no accuracy, and float64 has 11 bits fewer than the result."}
          short_fraction:
            {out: int32, value: "> 0x1p25", then: {ulps: 512},
             why: "The text states no accuracy, and this is 4 ULPs of float32 at the top of the range."}
          coarse_fraction:
            {when: [{out: int32, value: "> 0x1p20"}, {out: int64, value: "> 0x1p49"}], then: {ulps: 16},
             why: "The text states no accuracy, and a float as wide as the result has few bits to spare here."}
          large_fraction:
            {when: [{out: int32, value: "> 256"}, {out: int64, value: "> 0x1p32"}], then: {ulps: 1},
             why: "The text states no accuracy, and an error of a few ULPs may cross a whole number."}
          fraction:       {value: in_range, then: neighbour, why: The text does not say which way a fraction goes.}
    rows:
      floats.minus_one_to_inf: {then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.snan:             {when: [{y: zero}, {x: +one}], then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.zero_exponent:    {x: [nan, inf, zero], then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.base_one:         {y: [nan, inf], then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.grows_to_inf:     {x: -any, then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.shrinks_to_zero:  {x: -any, then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.odd_pole:         {x: -zero, then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.pole:             {when: [{x: -zero}, {x: -inf, y: fractional}], then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.zero:             {x: -any, y: fractional, then: unspecified,
                                why: "The text gives no special values, and this one is a convention."}
      floats.exact:            {then: approximate, why: The text states no accuracy.}
      floats.inexact_float64:  {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:     {then: approximate, why: The text states no accuracy.}
      floats.inexact:          {then: approximate, why: The text states no accuracy.}

      integers.zero_to_negative:  {then: unspecified,
                                   why: The text does not say what a negative integer exponent gives.}
      integers.unit_to_negative:  {then: unspecified,
                                   why: The text does not say what a negative integer exponent gives.}
      integers.negative_exponent: {then: unspecified,
                                   why: The text does not say what a negative integer exponent gives.}
      integers.in_range:          {x: zero, y: zero, then: unspecified,
                                   why: "The text gives no special values, and this one is a convention."}
      integers.overflow:          {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-pow: [floats.zero_exponent, floats.base_one, integers.in_range]
      onnx-types:
        [floats.snan, floats.nan, floats.grows_to_inf, floats.shrinks_to_zero, floats.odd_pole, floats.pole,
         floats.odd_zero, floats.zero, floats.negative_base, floats.overflow]

  negative:
    source: onnx-neg
    dtypes:
      - {x: [ieee, signed_ints]}
      - {x: bfloat16, versions: 13-}
    rows:
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-neg: [floats.inf, floats.zero, floats.nonzero, integers.in_range]
      onnx-types: floats.nan

  abs:
    source: onnx-abs
    dtypes:
      - {x: [ieee, ints]}
      - {x: bfloat16, versions: 13-}
    rows:
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-abs: [floats.inf, floats.nonzero, integers.in_range]
      onnx-types: [floats.nan, floats.zero]

  sign:
    source: onnx-sign
    dtypes:
      - {x: [ieee, ints], versions: 9-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan:  {then: unspecified, why: The text does not name NaN.}
      all.zero: {x: -zero, then: {one_of: [0, -0]}, why: The text does not give the sign of a zero result.}
    agreed:
      onnx-sign: [all.zero, all.positive, all.negative]

  reciprocal:
    source: onnx-reciprocal
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact: {then: neighbour, why: The text names no rounding.}
    agreed:
      onnx-reciprocal: floats.exact
      onnx-types: [floats.nan, floats.zero, floats.inf, floats.overflow]

  sqrt:
    source: onnx-sqrt
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.zero:    {x: -zero, then: {one_of: [0, -0]}, why: The text does not give the sign of a zero result.}
      floats.inexact: {then: neighbour, why: The text names no rounding.}
    agreed:
      onnx-sqrt: [floats.zero, floats.negative, floats.exact]
      onnx-types: [floats.nan, floats.inf]

  # Rounding to a whole number

  floor:
    source: onnx-floor
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    agreed:
      onnx-floor: [floats.nan, floats.inf, floats.exact_zero, floats.exact]

  ceil:
    source: onnx-ceil
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.exact_zero: {x: negative, then: {one_of: [0, -0]},
                          why: The text does not give the sign of a zero result.}
    agreed:
      onnx-ceil: [floats.nan, floats.inf, floats.exact_zero, floats.exact]

  round:
    source: onnx-round
    dtypes:
      - {x: ieee, versions: 11-}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.exact_zero: {x: negative, then: {one_of: [0, -0]},
                          why: The text does not give the sign of a zero result.}
    agreed:
      onnx-round: [floats.nan, floats.inf, floats.exact_zero, floats.exact]

  # Selection

  maximum:
    source: onnx-max
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan:         {then: unspecified, why: The text does not name NaN.}
      all.mixed_zeros: {then: {one_of: [0, -0]}, why: The text does not rank the two zeros.}
    agreed:
      onnx-max: [all.x_by_inf, all.y_by_inf, all.x_wins, all.y_wins]

  minimum:
    source: onnx-min
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan:         {then: unspecified, why: The text does not name NaN.}
      all.mixed_zeros: {then: {one_of: [0, -0]}, why: The text does not rank the two zeros.}
    agreed:
      onnx-min: [all.x_by_inf, all.y_by_inf, all.x_wins, all.y_wins]

  clip:
    source: onnx-clip
    about: >-
      Before opset 11 the bounds are attributes. ONNX fills in a missing bound with the largest finite value,
      so pass that to get its result for an infinite input.
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    tables:
      before_13:
        dtypes: {x: [ieee, ints]}
        versions: 7-12
        steps:
          crossed: {op: less, inputs: [max, min]}
          raised:  {op: maximum, inputs: [x, min]}
          lowered: {op: minimum, inputs: [raised, max]}
        rows:
          crossed: {crossed: one, lowered: any, then: unspecified,
                    why: Before opset 13 the text does not say which bound wins where min is above max.}
          ordered: {lowered: any, then: lowered}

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
      onnx-equal: [all.less, all.equal, all.greater]
      onnx-types: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  less:
    source: onnx-less
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 9-}
      - {x: bfloat16, versions: 13-}
    agreed:
      onnx-less: [all.less, all.equal, all.greater]
      onnx-types: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  greater:
    source: onnx-greater
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 9-}
      - {x: bfloat16, versions: 13-}
    agreed:
      onnx-greater: [all.less, all.equal, all.greater]
      onnx-types: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  less_equal:
    source: onnx-lessorequal
    dtypes:
      - {x: [ieee, ints], versions: 12-}
      - {x: bfloat16, versions: 16-}
    agreed:
      onnx-lessorequal: [all.less, all.equal, all.greater]
      onnx-types: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  greater_equal:
    source: onnx-greaterorequal
    dtypes:
      - {x: [ieee, ints], versions: 12-}
      - {x: bfloat16, versions: 16-}
    agreed:
      onnx-greaterorequal: [all.less, all.equal, all.greater]
      onnx-types: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  # Bits and logic

  bitwise_and:
    source: onnx-bitwiseand
    dtypes: {x: ints, versions: 18-}
    agreed:
      onnx-bitwiseand: integers.bits

  bitwise_or:
    source: onnx-bitwiseor
    dtypes: {x: ints, versions: 18-}
    agreed:
      onnx-bitwiseor: integers.bits

  bitwise_xor:
    source: onnx-bitwisexor
    dtypes: {x: ints, versions: 18-}
    agreed:
      onnx-bitwisexor: integers.bits

  bitwise_invert:
    source: onnx-bitwisenot
    dtypes: {x: ints, versions: 18-}
    agreed:
      onnx-bitwisenot: integers.bits

  bitwise_left_shift:
    source: onnx-bitshift
    dtypes:
      - {x: unsigned_ints, versions: 11-}
      - {x: signed_ints, versions: 28-}
    rows:
      integers.past_width: {versions: 11-27, then: unspecified,
                            why: Before opset 28 the text does not cover a count of the width or more.}
    agreed:
      onnx-bitshift: [integers.negative_count, integers.past_width, integers.in_range, integers.overflow]

  bitwise_right_shift:
    source: onnx-bitshift
    dtypes:
      - {x: unsigned_ints, versions: 11-}
      - {x: signed_ints, versions: 28-}
    rows:
      integers.past_width: {versions: 11-27, then: unspecified,
                            why: Before opset 28 the text does not cover a count of the width or more.}
    agreed:
      onnx-bitshift:
        [integers.negative_count, integers.negative_count_sign, integers.past_width, integers.past_width_sign,
         integers.in_range]

  logical_and:
    source: onnx-and
    agreed:
      onnx-and: [bools.both, bools.other]

  logical_or:
    source: onnx-or
    agreed:
      onnx-or: [bools.neither, bools.other]

  logical_xor:
    source: onnx-xor
    agreed:
      onnx-xor: [bools.same, bools.different]

  logical_not:
    source: onnx-not
    agreed:
      onnx-not: [bools.zero, bools.one]

  # Transcendental functions

  exp:
    source: onnx-exp
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
    agreed:
      onnx-exp: floats.exact
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf, floats.overflow]

  expm1:
    source: onnx-expm1
    dtypes: {x: floats, versions: 29-}
    rows:
      floats.inexact_float64: {then: approximate, why: The text asks for an approximation that keeps small results.}
      floats.inexact_wide:    {then: approximate, why: The text asks for an approximation that keeps small results.}
      floats.inexact:         {then: approximate, why: The text asks for an approximation that keeps small results.}
    agreed:
      onnx-expm1: [floats.nan, floats.zero, floats.pos_inf, floats.neg_inf, floats.overflow]

  log:
    source: onnx-log
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
    agreed:
      onnx-log: floats.exact_zero
      onnx-types: [floats.nan, floats.negative, floats.zero, floats.pos_inf]

  log1p:
    source: onnx-log1p
    dtypes: {x: floats, versions: 29-}
    rows:
      floats.inexact_float64: {then: approximate, why: The text asks for an approximation that keeps small results.}
      floats.inexact_wide:    {then: approximate, why: The text asks for an approximation that keeps small results.}
      floats.inexact:         {then: approximate, why: The text asks for an approximation that keeps small results.}
    agreed:
      onnx-log1p: [floats.nan, floats.zero, floats.minus_one, floats.below_minus_one, floats.pos_inf]

  sin:
    source: onnx-sin
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.zero:            {x: -zero, then: {one_of: [0, -0]},
                               why: The text does not give the sign of a zero result.}
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
    agreed:
      onnx-sin: floats.zero
      onnx-types: [floats.nan, floats.inf]

  cos:
    source: onnx-cos
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
    agreed:
      onnx-cos: floats.exact
      onnx-types: [floats.nan, floats.inf]

  tanh:
    source: onnx-tanh
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.zero:            {x: -zero, then: {one_of: [0, -0]},
                               why: The text does not give the sign of a zero result.}
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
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
      floats.zero:            {x: -zero, then: {one_of: [0, -0]},
                               why: The text does not give the sign of a zero result.}
      floats.inexact_float64: {then: approximate, why: The text states no accuracy.}
      floats.inexact_wide:    {then: approximate, why: The text states no accuracy.}
      floats.inexact:         {then: approximate, why: The text states no accuracy.}
    agreed:
      onnx-erf: floats.zero
      onnx-types: [floats.nan, floats.inf]

  tan:
    source: onnx-tan
    dtypes: &since_7
      - {x: ieee}
      - {x: bfloat16, versions: 22-}
    rows: &odd_function
      floats.zero:            {x: -zero, then: {one_of: [0, -0]},
                               why: The text does not give the sign of a zero result.}
      <<: &no_accuracy
        floats.inexact_float64: &approximate {then: approximate, why: The text states no accuracy.}
        floats.inexact_wide:    *approximate
        floats.inexact:         *approximate
    agreed:
      onnx-tan: floats.zero
      onnx-types: [floats.nan, floats.inf]

  asin:
    source: onnx-asin
    dtypes: *since_7
    rows: *odd_function
    agreed:
      onnx-asin: floats.zero
      onnx-types: [floats.nan, floats.outside]

  acos:
    source: onnx-acos
    dtypes: *since_7
    rows: *no_accuracy
    agreed:
      onnx-acos: floats.exact_zero
      onnx-types: [floats.nan, floats.outside]

  atan:
    source: onnx-atan
    dtypes: *since_7
    rows:
      <<: *odd_function
      floats.inf: {then: {near: pi / 2}, sign: x, why: The text states no accuracy., source: onnx-types}
    agreed:
      onnx-atan: floats.zero
      onnx-types: [floats.nan]

  sinh:
    source: onnx-sinh
    dtypes: &since_9
      - {x: ieee, versions: 9-}
      - {x: bfloat16, versions: 22-}
    rows: *odd_function
    agreed:
      onnx-sinh: floats.zero
      onnx-types: [floats.nan, floats.inf, floats.overflow]

  cosh:
    source: onnx-cosh
    dtypes: *since_9
    rows: *no_accuracy
    agreed:
      onnx-cosh: floats.exact
      onnx-types: [floats.nan, floats.inf, floats.overflow]

  asinh:
    source: onnx-asinh
    dtypes: *since_9
    rows: *odd_function
    agreed:
      onnx-asinh: floats.zero
      onnx-types: [floats.nan, floats.inf]

  acosh:
    source: onnx-acosh
    dtypes: *since_9
    rows: *no_accuracy
    agreed:
      onnx-acosh: floats.exact_zero
      onnx-types: [floats.nan, floats.outside, floats.pos_inf]

  atanh:
    source: onnx-atanh
    dtypes: *since_9
    rows: *odd_function
    agreed:
      onnx-atanh: floats.zero
      onnx-types: [floats.nan, floats.pole, floats.outside]

  # Activations. Each text gives a formula, so what that yields step by step in the dtype is allowed too.

  relu:
    source: onnx-relu
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
      - {x: signed_ints, versions: 14-}
    rows:
      all.nan:      {then: unspecified, why: The text does not name NaN.}
      all.neg_zero: {then: {one_of: [0, -0]}, why: The text does not rank the two zeros.}
    agreed:
      onnx-relu: [all.pos_inf, all.neg_inf, all.negative, all.other]

  leaky_relu:
    source: onnx-leakyrelu
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 16-}
    rows:
      floats.inexact:
        - {out: [float32, float64], then: neighbour, why: The text names no rounding.}
        - {out: half, then: {one_of: [neighbour, {ulps: 2}]},
           why: The function body rounds alpha to the dtype before it multiplies.}
    agreed:
      onnx-leakyrelu: [floats.nan, floats.not_negative, floats.exact]
      onnx-types: [floats.flat_neg_inf, floats.neg_inf, floats.exact_zero, floats.overflow]

  sigmoid:
    source: onnx-sigmoid
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    rows:
      floats.inexact_float64: {then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1023}]},
                               why: "The text states no accuracy, and its formula gives 0 once exp(-x) overflows."}
      floats.inexact_wide:    {then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-127}]},
                               why: "The text states no accuracy, and its formula gives 0 once exp(-x) overflows."}
      floats.inexact:
        - {out: bfloat16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-127}]},
           why: "The text states no accuracy, and its formula gives 0 once exp(-x) overflows."}
        - {out: float16, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-15}]},
           why: "The text states no accuracy, and its formula gives 0 once exp(-x) overflows."}
    agreed:
      onnx-sigmoid: floats.exact
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf]

  softplus:
    source: onnx-softplus
    dtypes:
      - {x: ieee}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.inexact_float64:
        - {x: "> 709", then: {one_of: [approximate, inf]},
           why: "The text states no accuracy, and its formula gives infinity once exp(x) overflows."}
        - {x: "> 1 <= 709", then: approximate, why: The text states no accuracy.}
        - {x: [below_one, one, negative], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-51}]},
           why: "The text states no accuracy, and its formula loses a small exp(x) when it adds 1."}
      floats.inexact_wide:
        - {x: "> 88", then: {one_of: [approximate, inf]},
           why: "The text states no accuracy, and its formula gives infinity once exp(x) overflows."}
        - {x: "> 1 <= 88", then: approximate, why: The text states no accuracy.}
        - {x: [below_one, one, negative], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-22}]},
           why: "The text states no accuracy, and its formula loses a small exp(x) when it adds 1."}
      floats.inexact:
        - {when: [{out: float16, x: "> 11"}, {x: "> 88"}], then: {one_of: [approximate, inf]},
           why: "The text states no accuracy, and its formula gives infinity once exp(x) overflows."}
        - {when: [{out: float16, x: "> 1 <= 11"}, {out: not float16, x: "> 1 <= 88"}],
           then: approximate, why: The text states no accuracy.}
        - {out: float16, x: [below_one, one, negative], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-10}]},
           why: "The text states no accuracy, and its formula loses a small exp(x) when it adds 1."}
        - {out: bfloat16, x: [below_one, one, negative], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-7}]},
           why: "The text states no accuracy, and its formula loses a small exp(x) when it adds 1."}
    agreed:
      onnx-types: [floats.nan, floats.pos_inf, floats.neg_inf]

  gelu:
    source: onnx-gelu
    dtypes: {x: floats, versions: 20-}
    rows:
      by_erf.neg_inf:         {then: {one_of: [-0, 0, nan]},
                               why: "The limit is zero, and the formula gives -inf times 0."}
      by_erf.inexact_float64:
        - {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-49}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
      by_erf.inexact_wide:
        - {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-20}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
      by_erf.inexact:
        - {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {out: float16, x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-9}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
        - {out: bfloat16, x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-6}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
      by_tanh.neg_inf:         {then: {one_of: [-0, 0, nan]},
                                why: "The limit is zero, and the formula gives -inf times 0."}
      by_tanh.inexact_float64:
        - {x: [positive, -below_one], then: {ulps: 268435456},
           why: "The function body holds its constants in float32, which may cost 2^28 ULPs of float64."}
        - {x: [-one, -above_one], then: {ulps: 0, absolute: 0x1p-26},
           why: "The function body holds its constants in float32, which may cost 2^28 ULPs of float64."}
      by_tanh.inexact_wide:
        - {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-20}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
      by_tanh.inexact:
        - {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {out: float16, x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-9}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
        - {out: bfloat16, x: [-one, -above_one], then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-6}]},
           why: "The text states no accuracy, and its formula cancels when it adds 1 to a value near -1."}
    agreed:
      onnx-types: [by_erf.nan, by_erf.zero, by_erf.pos_inf, by_tanh.nan, by_tanh.zero, by_tanh.pos_inf]

  silu:
    source: onnx-swish
    dtypes: {x: floats, versions: 24-}
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          slope:  {op: cast, inputs: [alpha], dtype: x}
          scaled: {op: multiply, inputs: [slope, x]}
        rows:
          nan:      {x: nan, scaled: any, then: nan, source: onnx-types}
          zero:     {x: zero, scaled: any, then: x, source: onnx-types}
          kept_inf: {x: inf, scaled: +inf, then: x, source: onnx-types}
          flat_inf: {x: inf, scaled: nan, then: {one_of: [x, nan]}, why: The formula multiplies infinity by 0.}
          lost_inf: {x: inf, scaled: any, then: {one_of: [{then: 0, sign: x}, 0, nan]},
                     why: "The limit is zero, and the formula gives infinity times 0."}
          lost_gate:
            when:
              - {scaled: ["< -708", -inf]}
              - {out: [float32, bfloat16], scaled: "< -87"}
              - {out: float16, scaled: "< -9.7"}
            then: {one_of: [{ulps: 256}, {relative: 0.999}, {then: 0, sign: x}]}
            why: The sigmoid is subnormal here, and its formula gives 0 once the exponential overflows.
          farthest: {alpha: finite not one, scaled: "< -88", then: {ulps: 2048},
                     why: &magnified The sigmoid magnifies the rounding of alpha * x.}
          far:      {alpha: finite not one, scaled: "< -8", then: {ulps: 256}, why: *magnified}
          near:     {alpha: finite not one, scaled: "< -1", then: {ulps: 32}, why: *magnified}
          inexact:  {scaled: any, then: approximate, why: The text states no accuracy.}

  swiglu:
    source: onnx-gated
    dtypes: {x: floats, versions: 28-}
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          gate:    {op: silu, inputs: [x], attributes: {alpha: alpha}}
          product: {op: multiply, inputs: [gate, y]}
        rows: &gated
          nan:    {x: any, y: any, product: nan, then: nan}
          number: {x: any, y: any, product: [finite, inf], then: product}

  geglu:
    source: onnx-gated
    dtypes: {x: floats, versions: 29-}
    through: {dtypes: {x: half}, dtype: float32}
    tables:
      by_erf:
        dtypes: {x: floats}
        attributes: {approximate: none}
        steps:
          gate:    {op: gelu, inputs: [x], attributes: {approximate: none}}
          product: {op: multiply, inputs: [gate, y]}
        rows: *gated
      by_tanh:
        dtypes: {x: floats}
        attributes: {approximate: tanh}
        steps:
          gate:    {op: gelu, inputs: [x], attributes: {approximate: tanh}}
          product: {op: multiply, inputs: [gate, y]}
        rows: *gated

  elu:
    source: onnx-elu
    dtypes: *since_7
    rows:
      floats.neg_inf:    {out: half, alpha: nonzero, then: {near: -alpha}, why: The text names no rounding.}
      floats.exact_zero: &either_zero {then: {one_of: [0, -0]}, why: The text does not give the sign of a zero result.}
      floats.inexact_float64:
        - &elu_plain
          {x: [-one, -above_one], then: approximate, why: The text states no accuracy.}
        - &elu_open
          {x: "> -0.0625 < 0", alpha: above_one, then: unspecified,
           why: &grows "The formula cancels here, and the attributes magnify its error."}
        - &elu_coarse
          {x: "> -1 <= -0.0625", alpha: above_one, then: {ulps: 64}, why: *grows}
        - {x: -below_one, alpha: [below_one, one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-52}]},
           why: &elu_why "The text states no accuracy, and its formula cancels when it takes 1 from exp(x)."}
      floats.inexact_wide:
        - *elu_plain
        - *elu_open
        - *elu_coarse
        - {x: -below_one, alpha: [below_one, one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-23}]}, why: *elu_why}
      floats.inexact:
        - *elu_plain
        - *elu_open
        - *elu_coarse
        - {out: float16, x: -below_one, alpha: [below_one, one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-10}]}, why: *elu_why}
        - {out: bfloat16, x: -below_one, alpha: [below_one, one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-7}]}, why: *elu_why}
    agreed:
      onnx-elu: floats.not_negative
      onnx-types: [floats.nan, floats.neg_inf, floats.overflow]

  selu:
    source: onnx-selu
    dtypes: *since_7
    rows:
      floats.neg_inf:
        - {alpha: nonzero, gamma: nonzero, then: {near: -gamma * alpha}, why: The text names no rounding.}
        - {<<: *either_zero, when: [{alpha: zero}, {gamma: zero}]}
      floats.exact_zero: *either_zero
      floats.exact:      {out: half, then: approximate, why: &narrow_gamma The function body rounds gamma to the dtype.}
      floats.overflow:   {out: bfloat16, value: "> -0x1.01p128 < 0x1.01p128", then: {one_of: [inf, max]}, sign: value,
                          why: *narrow_gamma}
      floats.inexact_float64:
        - &selu_plain
          {x: [positive, -one, -above_one], then: approximate, why: The text states no accuracy.}
        - &selu_open
          {x: "> -0.0625 < 0", when: &large [{alpha: ["< -2", "> 2"]}, {gamma: ["< -2", "> 2"]}],
           then: unspecified, why: *grows}
        - &selu_coarse
          {x: "> -1 <= -0.0625", when: *large, then: {ulps: 64}, why: *grows}
        - {x: -below_one, alpha: ">= -2 <= 2", gamma: ">= -2 <= 2",
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-50}]},
           why: &selu_why "The text states no accuracy, and its formula cancels when it takes alpha away."}
      floats.inexact_wide:
        - *selu_plain
        - *selu_open
        - *selu_coarse
        - {x: -below_one, alpha: ">= -2 <= 2", gamma: ">= -2 <= 2",
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-21}]}, why: *selu_why}
      floats.inexact:
        - *selu_plain
        - *selu_open
        - *selu_coarse
        - {out: float16, x: -below_one, alpha: ">= -2 <= 2", gamma: ">= -2 <= 2",
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-8}]}, why: *selu_why}
        - {out: bfloat16, x: -below_one, alpha: ">= -2 <= 2", gamma: ">= -2 <= 2",
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-5}]}, why: *selu_why}
    agreed:
      onnx-selu: floats.exact
      onnx-types: [floats.nan, floats.flat_inf, floats.pos_inf, floats.overflow]

  celu:
    source: onnx-celu
    dtypes:
      - {x: float32, versions: 12-}
      - {x: floats, versions: 28-}
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          depth:    {op: cast, inputs: [alpha], dtype: x}
          scaled:   {op: divide, inputs: [x, depth]}
          restored: {op: multiply, inputs: [depth, scaled]}
        rows:
          open:
            when: [{x: any, alpha: [zero, negative]}, {x: negative, alpha: "> 2"}]
            restored: any
            then: unspecified
            why: >-
              The formula divides by alpha, differs from the function body if alpha is negative, and cancels with an
              error that grows with alpha.
          nan:      {x: nan, restored: any, then: unspecified, why: The text does not name NaN.}
          zero:     {x: zero, restored: any, then: {one_of: [0, -0]}, why: The text does not rank the two zeros.}
          positive: {x: [positive, +inf], restored: any, then: {one_of: [x, restored]},
                     why: "The function body divides by alpha, and multiplies by it again."}
          neg_inf:  {x: -inf, restored: any, then: {near: -alpha}, source: onnx-types}
          inexact_float64:
            {out: float64, restored: any, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-51}]}, why: *elu_why}
          inexact_wide:
            {out: float32, restored: any, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-22}]}, why: *elu_why}
          inexact_float16:
            {out: float16, restored: any, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-9}]}, why: *elu_why}
          inexact:
            {restored: any, then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-6}]}, why: *elu_why}

  mish:
    source: onnx-mish
    dtypes:
      - {x: ieee, versions: 18-}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.neg_inf: &inf_times_zero
        {then: {one_of: [-0, 0, nan]}, why: "The limit is zero, and the formula gives -inf times 0."}
      floats.inexact_float64:
        - &mish_plain
          {x: [positive, -below_one], then: approximate, why: The text states no accuracy.}
        - {x: [-one, -above_one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-47}]},
           why: &mish_why "The text states no accuracy, and its formula loses a small exp(x) when it adds 1."}
      floats.inexact_wide:
        - *mish_plain
        - {x: [-one, -above_one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-19}]}, why: *mish_why}
      floats.inexact:
        - *mish_plain
        - {out: float16, x: [-one, -above_one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-8}]}, why: *mish_why}
        - {out: bfloat16, x: [-one, -above_one],
           then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-5}]}, why: *mish_why}
    agreed:
      onnx-types: [floats.nan, floats.zero, floats.pos_inf]

  prelu:
    source: onnx-prelu
    dtypes:
      - {x: ieee}
      - {x: wide_ints, versions: 9-}
      - {x: bfloat16, versions: 16-}
    rows:
      floats.inexact:    {then: neighbour, why: The text names no rounding.}
      integers.overflow: {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-prelu: [floats.not_negative, floats.exact, integers.in_range]
      onnx-types: [floats.nan, floats.zero_times_inf, floats.inf, floats.exact_zero, floats.overflow]

  softsign:
    source: onnx-softsign
    dtypes: *since_7
    rows:
      <<: *no_accuracy
      floats.inf: {then: {one_of: [{then: 1, sign: x}, nan]},
                   why: "The limit is 1, and the formula divides infinity by infinity."}
    agreed:
      onnx-softsign: floats.exact
      onnx-types: [floats.nan, floats.zero]

  hard_sigmoid:
    source: onnx-hardsigmoid
    dtypes: *since_7
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          slope:   {op: cast, inputs: [alpha], dtype: x}
          offset:  {op: cast, inputs: [beta], dtype: x}
          product: {op: multiply, inputs: [x, slope]}
          shifted: {op: add, inputs: [product, offset]}
          lowered: {op: minimum, inputs: [shifted, 1]}
          body:    {op: maximum, inputs: [lowered, 0]}
        rows:
          not_finite: {x: [nan, inf], body: any, then: body, source: onnx-types}
          finite:     {body: any, then: {one_of: [{then: neighbour, sign: "+"}, body]},
                       why: "The text names no rounding, and the function body rounds each step to the dtype."}

  hard_swish:
    source: onnx-hardswish
    dtypes:
      - {x: ieee, versions: 14-}
      - {x: bfloat16, versions: 22-}
    rows:
      floats.neg_inf: *inf_times_zero
      floats.low:
        - {<<: *either_zero, when: [{out: [float32, float64]}, {x: "< -3"}]}
        - {out: half, x: ">= -3", then: {absolute: 0x1p-7}, sign: "-",
           why: &sixth The function body rounds 1/6 to the dtype.}
      floats.high: {out: half, x: "<= 3", then: approximate, why: *sixth}
      floats.exact: &hard_swish_steps
        - {out: float64, x: "> -1", then: {relative: 0x1p-24}, why: &narrow_sixth The function body holds 1/6 in float32.}
        - {out: float64, x: "<= -1", then: {absolute: 0x1p-24}, why: *narrow_sixth}
        - {out: not float64, x: "> -1", then: approximate, why: The text states no accuracy.}
        - {out: float32, x: "<= -1", then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-22}]},
           why: &near_minus_three "The text states no accuracy, and its formula cancels near -3."}
        - {out: float16, x: "<= -1", then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-9}]}, why: *near_minus_three}
        - {out: bfloat16, x: "<= -1", then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-6}]}, why: *near_minus_three}
      floats.inexact_float64: *hard_swish_steps
      floats.inexact_wide:    *hard_swish_steps
      floats.inexact:         *hard_swish_steps
    agreed:
      onnx-hardswish: floats.high
      onnx-types: [floats.nan, floats.zero]

  thresholded_relu:
    source: onnx-thresholdedrelu
    dtypes:
      - {x: ieee, versions: 10-}
      - {x: bfloat16, versions: 22-}
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          limit:    {op: cast, inputs: [alpha], dtype: x}
          is_above: {op: less, inputs: [limit, x]}
        rows:
          nan:       {x: nan, then: 0, why: NaN is not above alpha., source: onnx-types}
          pos_inf:   {x: +inf, then: x, source: onnx-types}
          neg_inf:   {x: -inf, then: 0, source: onnx-types}
          above:     {value: positive, is_above: one, then: x}
          not_above: {value: [zero, negative], then: 0}
          at_limit:  {value: positive, then: {one_of: [x, 0]}, why: The function body rounds alpha to the dtype.}

  shrink:
    source: onnx-shrink
    about: The schema takes integers too. The text does not say how a fractional bias rounds, so they are left out.
    dtypes: {x: ieee, versions: 9-}
    tables:
      float16:
        dtypes: {x: float16}
        steps:
          high:    {op: cast, inputs: [lambd], dtype: x}
          low:     {op: negative, inputs: [high]}
          move:    {op: cast, inputs: [bias], dtype: x}
          is_low:  {op: less, inputs: [x, low]}
          is_high: {op: less, inputs: [high, x]}
          raised:  {op: add, inputs: [x, move]}
          lowered: {op: subtract, inputs: [x, move]}
          other:   {op: where, inputs: [is_high, lowered, 0]}
          body:    {op: where, inputs: [is_low, raised, other]}
        rows:
          nan:    {x: nan, body: any, then: 0, why: &between NaN is on neither side of lambd., source: onnx-types}
          inf:    {when: [{x: inf}, {value: out_of_range}], body: any, then: body, source: onnx-types}
          finite: {body: any, then: {one_of: [{then: neighbour, sign: "+"}, body]},
                   why: "The text names no rounding, and the function body rounds lambd and bias to the dtype."}
    rows:
      floats.nan:     {then: 0, why: *between, source: onnx-types}
      floats.inexact: {then: neighbour, why: The text names no rounding.}
    agreed:
      onnx-shrink: [floats.exact_zero, floats.exact]
      onnx-types: [floats.inf, floats.overflow]

  # Reductions

  reduce_max:
    source: onnx-reducemax
    dtypes:
      - {x: [ieee, wide_ints]}
      - {x: ints8, versions: 12-}
      - {x: bfloat16, versions: 13-}
      - {x: bool, versions: 20-}
    rows:
      all.empty: {versions: 12, then: unspecified, why: The text of this one opset lacks the rule for no elements.}
      all.nan:   {then: unspecified, why: The text does not name NaN.}
    agreed:
      onnx-reducemax: [all.empty, all.numbers]

  reduce_min:
    source: onnx-reducemin
    dtypes:
      - {x: [ieee, wide_ints]}
      - {x: ints8, versions: 12-}
      - {x: bfloat16, versions: 13-}
      - {x: bool, versions: 20-}
    rows:
      all.empty: {versions: 12, then: unspecified, why: The text of this one opset lacks the rule for no elements.}
      all.nan:   {then: unspecified, why: The text does not name NaN.}
    agreed:
      onnx-reducemin: [all.empty, all.numbers]

  max:
    source: onnx-max
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan: {then: unspecified, why: The text does not name NaN.}
    agreed:
      onnx-max: [all.empty, all.numbers]

  min:
    source: onnx-min
    dtypes:
      - {x: ieee}
      - {x: ints, versions: 12-}
      - {x: bfloat16, versions: 13-}
    rows:
      all.nan: {then: unspecified, why: The text does not name NaN.}
    agreed:
      onnx-min: [all.empty, all.numbers]

  argmax:
    source: onnx-argmax
    dtypes:
      - {x: [ieee, ints]}
      - {x: bfloat16, versions: 13-}
    attributes:
      select_last_index: {versions: 7-11, status: absent}
    rows:
      all.empty:
        {then: undefined,
         why: "There is no index to give. Opset 11 forbids this input, and the others do not mention it."}
      all.last_nan:  {then: unspecified, why: The text does not name NaN.}
      all.first_nan: {then: unspecified, why: The text does not name NaN.}
      all.first:     {versions: 7-11, then: {one_of: [first_index, last_index]},
                      why: Before opset 12 the text does not say which of tied elements wins.}
    agreed:
      onnx-argmax: [all.last, all.first]

  argmin:
    source: onnx-argmin
    dtypes:
      - {x: [ieee, ints]}
      - {x: bfloat16, versions: 13-}
    attributes:
      select_last_index: {versions: 7-11, status: absent}
    rows:
      all.empty:
        {then: undefined,
         why: "There is no index to give. Opset 11 forbids this input, and the others do not mention it."}
      all.last_nan:  {then: unspecified, why: The text does not name NaN.}
      all.first_nan: {then: unspecified, why: The text does not name NaN.}
      all.first:     {versions: 7-11, then: {one_of: [first_index, last_index]},
                      why: Before opset 12 the text does not say which of tied elements wins.}
    agreed:
      onnx-argmin: [all.last, all.first]

  # Sums. The texts name no order and no accumulator, so a kernel may work in the input's own dtype.

  reduce_sum:
    source: onnx-reducesum
    dtypes: &reduced
      - {x: [ieee, wide_ints], out: x}
      - {x: bfloat16, out: x, versions: 13-}
    works_in: &own_dtype
      - {dtypes: {x: float16}, dtype: float16}
      - {dtypes: {x: bfloat16}, dtype: bfloat16}
    rows:
      floats.empty:      &no_rule_at_11 {versions: 11-12, then: unspecified,
                                         why: The text of these opsets lacks the rule for no elements.}
      integers.empty:    *no_rule_at_11
      integers.overflow: &overflow_not_said {then: unspecified, why: The text does not say what integer overflow gives.}
    agreed:
      onnx-reducesum: [floats.empty, integers.empty, integers.in_range]
      onnx-sums: &summed
        [floats.nan, floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.neg_zeros, floats.overflow,
         floats.exact_zero, floats.exact, floats.inexact]

  cumulative_sum:
    source: onnx-cumsum
    dtypes:
      - {x: [float32, float64, wide_ints], out: x, versions: 11-}
      - {x: half, out: x, versions: 14-}
    works_in: *own_dtype
    rows:
      integers.overflow: *overflow_not_said
    agreed:
      onnx-cumsum: integers.in_range
      onnx-sums: *summed

  reduce_mean:
    source: onnx-reducemean
    about: The schema takes integers too. The text does not say how their mean is rounded, so they are left out.
    dtypes: &reduced_floats
      - {x: ieee, out: x}
      - {x: bfloat16, out: x, versions: 13-}
    works_in: *own_dtype
    rows:
      floats.empty: {then: undefined, why: "The text says so, but for opsets 11 and 12, where it is silent."}
    agreed:
      onnx-sums: *summed

  reduce_prod:
    source: onnx-reduceprod
    dtypes: *reduced
    works_in: *own_dtype
    rows:
      floats.empty:      *no_rule_at_11
      integers.empty:    *no_rule_at_11
      integers.overflow: *overflow_not_said
    agreed:
      onnx-reduceprod: [floats.empty, integers.empty, integers.in_range]
      onnx-sums:
        [floats.nan, floats.zero_times_inf, floats.inf, floats.overflow, floats.exact_zero, floats.exact,
         floats.inexact]

  reduce_logsumexp:
    source: onnx-reducelogsumexp
    about: Before opset 28 the schema takes integers too. The text gives them no rounding, so they are left out.
    dtypes: *reduced_floats
    works_in: *own_dtype
    rows:
      floats.empty:
        - *no_rule_at_11
        - {versions: 7-10, then: -inf}
        - {versions: 13-, then: -inf}
    agreed:
      onnx-sums:
        [floats.nan, floats.pos_inf, floats.no_number, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  reduce_l1:
    source: onnx-reducel1
    dtypes: *reduced
    works_in: *own_dtype
    rows: &sum_of_magnitudes
      floats.empty:      *no_rule_at_11
      integers.empty:    *no_rule_at_11
      integers.overflow: *overflow_not_said
    agreed:
      onnx-reducel1: [floats.empty, integers.empty, integers.in_range]
      onnx-sums: &magnitudes [floats.nan, floats.inf, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  reduce_sum_square:
    source: onnx-reducesumsquare
    dtypes: *reduced
    works_in: *own_dtype
    rows: *sum_of_magnitudes
    agreed:
      onnx-reducesumsquare: [floats.empty, integers.empty, integers.in_range]
      onnx-sums: *magnitudes

  reduce_l2:
    source: onnx-reducel2
    about: >-
      The schema takes integers too. The text gives their root no rounding, so they are left out. From opset 18 the
      function body takes the root in float32, even of float64.
    dtypes: *reduced_floats
    works_in:
      - {dtypes: {x: float16}, dtype: float16}
      - {dtypes: {x: bfloat16}, dtype: bfloat16}
      - {dtypes: {x: float64}, dtype: float32, versions: 18-}
    rows:
      floats.empty: *no_rule_at_11
    agreed:
      onnx-reducel2: floats.empty
      onnx-sums: *magnitudes

  reduce_log_sum:
    source: onnx-reducelogsum
    about: Before opset 28 the schema takes integers too. The text gives them no rounding, so they are left out.
    dtypes: *reduced_floats
    works_in: *own_dtype
    rows:
      floats.empty: *no_rule_at_11
    agreed:
      onnx-reducelogsum: floats.empty
      onnx-sums:
        [floats.nan, floats.neg_inf, floats.pos_inf, floats.negative, floats.overflow, floats.exact_zero, floats.exact,
         floats.inexact]

  sum:
    source: onnx-sum
    dtypes: &of_many
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    works_in: *own_dtype
    agreed:
      onnx-sum: floats.empty
      onnx-sums: *summed

  mean:
    source: onnx-mean
    dtypes: *of_many
    works_in: *own_dtype
    agreed:
      onnx-mean: floats.empty
      onnx-sums: *summed

  softmax:
    source: onnx-softmax
    about: >-
      The text's formula has no shift by the highest element. We read it as exact, so a kernel may not let
      it overflow.
    dtypes: &softmax_dtypes
      - {x: ieee}
      - {x: bfloat16, versions: 13-}
    works_in: *own_dtype
    agreed:
      onnx-sums: &softmax_rows
        [floats.nan, floats.pos_inf, floats.beside_inf, floats.all_masked, floats.masked, floats.no_value,
         floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  log_softmax:
    source: onnx-logsoftmax
    dtypes: *softmax_dtypes
    works_in: *own_dtype
    agreed:
      onnx-sums: *softmax_rows

  layer_norm:
    source: onnx-layernormalization
    about: >-
      This is the first stage, with `stash_type` at its default. That has it work in float32, even on float64.
      The node holds `epsilon` as a float32.
    dtypes: {x: floats, versions: 17-}
    works_in: float32
    agreed:
      onnx-sums:
        [floats.nan, floats.inf, floats.no_value, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  rms_norm:
    source: onnx-rmsnormalization
    about: This is the first stage, with `stash_type` at its default and a scale of the input's dtype.
    dtypes: {x: floats, versions: 23-}
    works_in: float32
    agreed:
      onnx-sums:
        [floats.nan, floats.inf, floats.beside_inf, floats.no_value, floats.overflow, floats.exact_zero, floats.exact,
         floats.inexact]

  matmul:
    source: onnx-matmul
    about: With an addend it is Gemm, and on 8-bit integers it is MatMulInteger.
    dtypes:
      - {x: ieee, y: x, out: x}
      - {x: wide_ints, y: x, out: x, versions: 9-}
      - {x: ints8, y: ints8, out: int32, versions: 10-}
      - {x: bfloat16, y: x, out: x, versions: 13-}
    works_in: *own_dtype
    rows:
      integers.overflow: *overflow_not_said
    agreed:
      onnx-matmul: [integers.empty, integers.in_range]
      onnx-sums: &multiplied
        [floats.nan, floats.zero_times_inf, floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.empty_zero,
         floats.empty, floats.neg_zeros, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  matmul_integer:
    source: onnx-matmulinteger
    dtypes: {x: ints8, y: ints8, versions: 10-}
    rows:
      integers.overflow: {then: unspecified, why: "The sum may overflow 32 bits, and the text does not say to what."}
    agreed:
      onnx-matmulinteger: [integers.empty, integers.in_range]

  vecdot:
    source: onnx-einsum
    dtypes:
      - {x: [ieee, ints], y: x, out: x, versions: 12-}
      - {x: bfloat16, y: x, out: x, versions: 28-}
    works_in: *own_dtype
    rows:
      integers.overflow: *overflow_not_said
    agreed:
      onnx-einsum: [integers.empty, integers.in_range]
      onnx-sums: *multiplied
