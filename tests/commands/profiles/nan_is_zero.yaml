format: 1
profile: nan_is_zero
extends: default
about: The default, but for a few rows.
ops:
  cast:
    rows:
      to_bool.nan: {then: false}
      float_to_int.too_high: {then: undefined}
  relu:
    rows:
      all.nan: {out: basic_float, then: 0}
  maximum:
    rows:
      all.nan: {x: nan, y: finite, then: y}
  multiply:
    rows:
      floats.overflow: {then: max, sign: value}
