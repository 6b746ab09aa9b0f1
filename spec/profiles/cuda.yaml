# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: cuda
extends: default
kind: runtime
about: >-
  The conversions of cuda_fp16.h, cuda_bf16.h, cuda_fp8.h, cuda_fp6.h and cuda_fp4.h, as a host compiler builds
  them. It describes those headers and no GPU. In device code many of the same calls become PTX instructions.
describes: the headers of CUDA 13.0 (nvidia-cuda-runtime 13.0.96), compiled for an x86-64 host
only_listed_ops: true
groups:
  halves: [float16, bfloat16]
  ocp8: [float8_e4m3fn, float8_e5m2]
  small: [ocp8, float8_e8m0fnu, float6_e2m3fn, float6_e3m2fn, float4_e2m1fn]
  ints: [int16, int32, int64, uint16, uint32, uint64]
  plain: [bool, int8, uint8, ints, float32, float64]
dtypes: [plain, halves, small]

ops:
  cast:
    source: cuda-conversions
    about: >-
      With no attributes, this is a constructor or a conversion operator. The attributes select functions such as
      __float2half_rz and __nv_cvt_float_to_fp8. Functions that exist only on the device are left out.
    dtypes:
      - {x: [ints, float32, float64], out: [halves, small]}
      - {x: [halves, small], out: plain}
      - {x: float16, out: [bfloat16, small]}
      - {x: bfloat16, out: [float16, small]}
      - {x: small, out: halves}
    attributes:
      saturate:
        - {dtypes: {x: basic_float}, out: ocp8, default: true}
        - {dtypes: {x: [bfloat16, float32, float64]}, out: float8_e8m0fnu, default: true}
        - {out: small, status: absent, default: true}
        - absent
      rounding:
        - {dtypes: {x: [ints, float32]}, out: float16, values: &directed [nearest_even, toward_zero, up, down]}
        - {dtypes: {x: float32}, out: bfloat16, values: *directed}
        - {dtypes: {x: basic_float}, out: [float6, float4], values: [nearest_even, toward_zero]}
        - {dtypes: {x: [bfloat16, float32, float64]}, out: float8_e8m0fnu, values: [up, toward_zero]}
        - absent
    rounding: {out: float8_e8m0fnu, mode: up}
    rows:
      float_to_int.nan:
        out: [int64, uint64]
        then: 0x8000000000000000
        why: NaN gives 0 only in the narrower integers.
        source: cuda-conversions
    tables:
      to_scale:
        about: Converts the magnitude, and drops the sign.
        dtypes: {x: any, out: float8_e8m0fnu}
        value: abs(x)
        rows:
          nan:                {x: nan, then: nan}
          inf_saturated:      {x: inf, saturate: true, then: max}
          inf:                {x: inf, then: nan}
          zero:               {x: zero, then: smallest}
          overflow_saturated: {value: out_of_range, saturate: true, then: max}
          include: float_result
