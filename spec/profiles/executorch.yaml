# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: executorch
extends: default
kind: runtime
about: ExecuTorch's CPU kernels, as its Python wheel registers them.
describes: executorch 1.5.1 on x86-64 Linux with AVX2
only_listed_ops: true
dtypes: [bool, uint8, int8, int16, int32, int64, float16, bfloat16, float32, float64]

ops:
  cast:
    binding:
      executorch_kernel: to_copy_out
      executorch_parameters: bool, std::optional<executorch::aten::MemoryFormat>
    attributes: {saturate: absent, rounding: absent}
    through: {out: [float16, bfloat16], dtype: float32}
    rows:
      float_to_int.nan: &plain_conversion
        then: undefined
        why: The kernel is a static_cast, which C++ leaves undefined out of range.
      float_to_int.pos_inf: *plain_conversion
      float_to_int.neg_inf: *plain_conversion
      float_to_int.too_high: *plain_conversion
      float_to_int.too_low: *plain_conversion

  isinf:
    binding: {executorch_kernel: isinf_out}
    attributes: {detect_positive: absent, detect_negative: absent}

  isnan:
    binding: {executorch_kernel: isnan_out}

  relu:
    binding: {executorch_kernel: relu_out}
    rejects: {x: bool}
    rows:
      all.neg_zero: {then: -0, why: The kernel keeps every x that is not below zero.}
