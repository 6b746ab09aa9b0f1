# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: torch-compile
extends: torch
kind: runtime
about: The C++ kernels that torch.compile writes for the CPU, with Inductor's default settings and dynamic shapes.
describes: torch 2.13.0 on x86-64 Linux with AVX2 and g++ 12
dtypes: [bool, int32, int64, float16, bfloat16, float32]
extra_precision:
  - {dtypes: [float16, bfloat16], held_in: float32, why: A fused kernel rounds only what it stores.}

ops:
  pow: {dtypes: {x: [float16, bfloat16, float32]}}  # Inductor leaves integers to an eager kernel
  softsign: &in_float32
    through: {dtypes: {x: [float16, bfloat16]}, dtype: float32}
  trunc_divide: *in_float32
  erf:
    rows:
      floats.inexact_wide:
        then: {ulps: 2, absolute: 6e-7}
        why: float32 gets the polynomial that eager mode keeps for the halves.

  # Inductor leaves these to eager kernels, or Dynamo cannot trace them.
  cumulative_sum: &not_compiled {dtypes: []}
  matmul: *not_compiled
  dequantize: *not_compiled
