format: 1
profile: odd_settings
extends: default
about: The usual rows, with another rounding, a detour or flushing.
flush_subnormals: [float8_e5m2, float6_e3m2fn]
ops:
  cast:
    through:
      - {dtypes: {x: [int8, float8_e4m3fn]}, out: [float4, int4], dtype: float6_e2m3fn}
      - {dtypes: {x: float8_e5m2}, out: float6_e2m3fn, dtype: float4_e2m1fn}
      - {out: float8_e3m4, dtype: float32}
    rounding: [{out: float8_e4m3, mode: toward_zero}, {out: uint8, mode: nearest_away}]
  add:
    through: [{dtypes: {x: float4}, dtype: float6_e3m2fn}, {dtypes: {x: float6_e2m3fn}, dtype: float32}]
  multiply:
    rounding: [{dtypes: {x: [float4, fnuz, float8_e8m0fnu]}, mode: up}]
    through:
      - {dtypes: {x: [float6_e2m3fn, float8_e3m4, int8]}, dtype: float8_e4m3}
      - {dtypes: {x: [float8_e4m3fn, uint8]}, dtype: float16}
  divide:
    through: {dtypes: {x: [float4, float6_e2m3fn]}, dtype: float32}
  sqrt: &wide
    through: {dtypes: {x: [float8_e4m3fn, float8_e3m4]}, dtype: float32}
  exp: *wide
  floor: *wide
  negative: *wide
