# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: tvm
extends: default
kind: runtime
about: >-
  ONNX models through Relax's front end, compiled for llvm with no CPU named. Learned by `dtypespec probe`, then
  tidied. The fnuz formats and float8_e8m0fnu are left out, since TVM misreads ordinary values in them.
  A cell is unspecified where no rule fits what TVM does.
describes: apache-tvm 0.27.0.post1 (llvm) on x86-64 Linux
only_listed_ops: true
dtypes: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, basic_float, float8_e4m3fn, float8_e5m2]

ops:
  cast:
    dtypes:
      - {x: [integer, bool, float64, float32, float16]}
      - {x: [bfloat16, float8], out: [float, bool]}
    attributes:
      saturate: {out: not float8, status: absent}
      rounding: absent
    through:
      - {dtypes: {x: [int32, int64, uint32, uint64, float64]}, out: bfloat16, dtype: float32}
      - {dtypes: {x: float}, out: [int32, uint32], dtype: int64}
      - {dtypes: {x: [float32, float16]}, out: [int8, uint8, uint16], dtype: int32}
      - {dtypes: {x: float16}, out: int16, dtype: int32}
    rows:
      float_to_int.pos_inf: {then: 0}
      float_to_int.neg_inf: {then: 0}
      float_to_int.too_high:
        - {out: int64, then: min}
        - {out: uint64, then: 0x8000000000000000}
        - {out: narrow, then: unspecified, why: No rule fits.}
      float_to_int.too_low:
        - {dtypes: {x: float16}, out: uint64, then: wrapped}
        - {dtypes: {x: [float64, float32]}, out: [narrow, uint64], then: unspecified, why: No rule fits.}
  relu:
    dtypes: {x: [signed_integer, basic_float]}
    rows:
      all.nan: {then: 0}
