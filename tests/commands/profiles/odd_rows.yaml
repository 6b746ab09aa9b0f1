format: 1
profile: odd_rows
extends: default
about: Every kind of outcome, in place of the usual ones.
ops:
  cast:
    attributes: {saturate: {default: true, out: float8}}
    rows:
      to_bool.nan: {then: false}
      float_to_int.nan: {then: min}
      float_to_int.too_high: {then: wrapped}
      float_to_int.too_low: {then: {one_of: [min, 0]}}
      int_to_int.out_of_range: {out: int4, then: unspecified}
      to_float.inexact: [{out: float6, then: neighbour}, {out: float4, then: {ulps: 1}}]
      to_float.zero: {out: float8_e4m3fn, then: 0}
  add:
    rows:
      floats.neg_zeros: {then: {one_of: [0, -0]}}
      floats.inexact: {x: negative, then: neighbour}
      integers.overflow: {value: above_range, then: max}
  maximum:
    rows:
      all.mixed_zeros: {then: x}
      all.nan: {x: nan, y: finite, then: y}
  abs:
    rejects: {x: uint4}
  relu:
    rows:
      all.nan: {then: x}
      all.neg_zero: {then: x}
  divide:
    rows:
      floats.by_zero: {then: error}
  floor_divide:
    rows:
      integers.by_zero: {then: undefined}
      integers.overflow: {then: max}
      floats.exact_zero: {then: {one_of: [zero, x]}}
  less:
    through: {dtypes: {x: [int8, uint8, float8_e4m3]}, dtype: float8_e5m2}
  exp:
    rows:
      floats.inexact: {then: approximate}
  argmax:
    attributes: {select_last_index: {default: true}}
  reduce_min:
    rows:
      all.nan: {then: unspecified}
      all.empty: {then: error}
