# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: torch-compile
tried: [body, tail]
deviations:
- reason: An int64 goes through float64 on its way to float32, and so is rounded twice.
  op: cast
  row: to_float.inexact
  pins:
    int64 -> float32: {fails: 2, wrong: [0x2000002000000001 -> 0x5e000000, 0xdfffffa000000001 -> 0xde000002], right: ['0x7ffffffffffffffe', '0xdfffffa000000000'], only: [0x2000002000000001 0xdfffffa000000001], ulps: 1, digest: 73-cafa9b-1494e1-bf6-1494e1}

- reason: A fused kernel does not round or overflow to float16 between two ops, even for an explicit cast.
  entries:
  - op: cast+cast
    row: to_float.inexact
    pins:
      float32 via=float16: {fails: 106, wrong: [0x3f800001 -> 0x3f800001, 0xbf801000 -> 0xbf801000, 0xc0000001 -> 0xc0000001, 0xc0851fff -> 0xc0851fff], ulps: 1000000, digest: 172-0a38d0-13eca1-bf6-a0d3e7}
  - op: cast+cast
    row: to_float.overflow
    pins:
      float32 via=float16: {fails: 27, wrong: [0x7f7ffffe -> 0x7f7ffffe, 0x7f000000 -> 0x7f000000, 65520 -> 65520, 0xc77fffff -> 0xc77fffff], ulps: 1000000, digest: 172-0a38d0-cfaef8-bf6-f04c96}
  - op: cast+isinf
    row: to_float.overflow
    pins:
      float32 -> bool via=float16: {fails: 27, wrong: [0x7f7ffffe -> false, 0x7f000000 -> false, 65520 -> false, 0xc77fffff -> false], ulps: 1, digest: 172-0a38d0-b29039-bf6-46ffdc}
  - op: square+sqrt
    row: floats.inexact
    pins:
      float16: {fails: 21, wrong: [0x0400 -> 0x0400, 0x09a8 -> 0x09a8, 0x8bff -> 0x0bff, 0x9869 -> 0x1869], right: ['1.0009765625', '-6.28125'], ulps: 2472, digest: 106-2f3dc7-7fe80f-bf6-b050db}
  - op: square+sqrt
    row: floats.overflow
    pins:
      float16: {fails: 19, wrong: [65472 -> 65472, 65504 -> 65504, -256.25 -> 256.25, -362.5 -> 362.5], ulps: 8192, digest: 106-2f3dc7-c7b430-bf6-3a4889}

- reason: The vector kernel is exp(x) - 1, which loses a small x.
  entries:
  - op: expm1
    row: cast.to_float.exact
    pins:
      bfloat16: {fails: 7, wrong: [0x0080 -> 0, 0x0001 -> 0, 0x807f -> 0, 0x8002 -> 0], right: [-inf, '-60928'], ulps: 128, digest: 1619-7e3921-7c173e-bf6-94f2e3}
      float16: {fails: 1, wrong: [0x0001 -> 0], right: [-inf, '-32544'], only: ['0x0001'], ulps: 1, digest: 1626-03a182-9380e3-bf6-9380e3}
  - op: expm1
    row: cast.to_float.inexact
    pins:
      float16: {fails: 6, wrong: [0x03ff -> 0x0400, 0x0549 -> 0x054a, 0x0e47 -> 0x0e48, 0x1153 -> 0x1154], right: ['1', '-17.203125'], only: [0x03ff 0x0549 0x061b 0x0e47 0x1153 0x8fc3], ulps: 1, digest: 1626-03a182-cf26fb-bf6-174a1c}
  - op: expm1
    row: cast.to_float.zero
    pins:
      bfloat16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1619-7e3921-b79b15-bf6-b79b15}
      float16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1626-03a182-b79b15-bf6-b79b15}
  - op: expm1
    row: floats.inexact_wide
    pins:
      float32: {fails: 769, wrong: [0x00800000 -> 0, 0x3a9253e1 -> 0x3a926800, 0x3dbd92c7 -> 0x3dc69fe0, 0x3ecebd52 -> 0x3efeb690], right: ['1', '0xfeeb94eb'], ulps: 1000000, digest: 6553-50bc76-809c0c-bf6-efa3f2}
  - op: expm1
    row: floats.zero
    pins:
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6553-50bc76-750866-bf6-750866}

- reason: It is the floor of the rounded quotient, where eager mode follows Python.
  entries:
  - op: floor_divide
    row: floats.by_inf
    pins:
      bfloat16: {fails: 2, wrong: [1.5 -inf -> -0, -1 inf -> -0], right: [1.5 inf, -1 -inf], ulps: 16256, digest: 200-3913a9-fab2c8-bf6-fab2c8}
      float16: {fails: 2, wrong: [1.5 -inf -> -0, -1 inf -> -0], right: [1.5 inf, -1 -inf], ulps: 15360, digest: 200-af5247-f78481-bf6-f78481}
      float32: {fails: 20, wrong: [1.5 -inf -> -0, -3 inf -> -0, 0x7f7fffff -inf -> -0, 0x00000001 -inf -> -0], right: [1.5 inf, 0xbff588b4 -inf], ulps: 1000000, digest: 921-601251-5d29eb-bf6-c1b517}
  - op: floor_divide
    row: floats.exact
    pins:
      float32: {fails: 7, wrong: [0x00000002 0xff7fffff -> -0, 0x177219d3 0xea7b5bf5 -> -0, 0xc17b53d0 0xc0490fda -> 5, 0x80000001 2 -> -0], right: [-1 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 921-601251-79dc9c-bf6-422c01}
  - op: floor_divide
    row: floats.x_inf
    pins:
      bfloat16: {fails: 2, wrong: [inf 1.5 -> inf, -inf 1.5 -> -inf], right: [inf 0, -inf -0], digest: 200-3913a9-d37a6c-bf6-d37a6c}
      float16: {fails: 2, wrong: [inf 1.5 -> inf, -inf 1.5 -> -inf], right: [inf 0, -inf -0], digest: 200-af5247-ad96b8-bf6-ad96b8}
      float32: {fails: 40, wrong: [inf 1.5 -> inf, inf 0x7f7fffff -> inf, -inf 0x7f7fffff -> -inf, -inf 0x00000001 -> -inf], right: [inf 0, -inf -0], digest: 921-601251-7619b7-bf6-171bab}

- reason: The vector kernel gives NaN where x / y overflows.
  entries:
  - op: fmod
    row: floats.exact
    pins:
      bfloat16: {fails: 2, wrong: [0xdcf4 0x97b7 -> nan, 0xf2a4 0x8b52 -> nan], right: [1 1.5, 0xbbff 0.48828125], only: [0xdcf4 0xf2a4, 0x8b52 0x97b7], digest: 157-d4bf15-eeb048-bf6-eeb048}
      float32: {fails: 6, wrong: [0xdcf4bb99 0x97b75092 -> nan, 0xf2a4d27b 0x8b529b4a -> nan, 1 0x80000003 -> nan, -1 0x80000003 -> nan], right: [1 1.5, 0x3f15d9b6 0xbc53780b], only: [1 -1 0xdcf4bb99 0xf2a4d27b, 0x00000003 0x80000003 0x8b529b4a 0x97b75092], digest: 832-e9ebad-3e3a80-bf6-ae110f}
  - op: fmod
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 2, wrong: [1.5 0x0001 -> nan, 1.5 0x8001 -> nan], right: [0 1.5, 0xff40 1.5], only: ['1.5'], digest: 157-d4bf15-063f70-bf6-063f70}
      float32: {fails: 32, wrong: [1.5 0x00000001 -> nan, 3 0x00000002 -> nan, -0.5 0x00000002 -> nan, -1 0x80000001 -> nan], right: [0 1.5, 0x80000001 0x80000001], digest: 832-e9ebad-2be91d-bf6-80383f}

- reason: The negative subnormal nearest to zero gives +0.
  op: log1p
  row: floats.inexact_wide
  pins:
    float32: {fails: 1, wrong: [0x80000001 -> 0], right: ['1', '0x7eeb3522'], only: ['0x80000001'], ulps: 1, digest: 6551-b63680-5711a0-bf6-5711a0}

- reason: It is x - floor(x / y) * y, which is wrong where the quotient is large or y is infinite, and gives +0
    for -0.
  entries:
  - op: remainder
    row: floats.by_like_inf
    pins:
      bfloat16: {fails: 2, wrong: [1.5 inf -> nan, -1 -inf -> nan], digest: 164-e9e798-e1bae2-bf6-e1bae2}
      float16: {fails: 2, wrong: [1.5 inf -> nan, -1 -inf -> nan], digest: 164-2fcff0-aeb8ce-bf6-aeb8ce}
      float32: {fails: 20, wrong: [1.5 inf -> nan, -3 -inf -> nan, 0x7f7fffff inf -> nan, 0x80000001 -inf -> nan], digest: 852-ed1f65-84a001-bf6-77d3bf}
  - op: remainder
    row: floats.exact
    pins:
      bfloat16: {fails: 7, wrong: [1.5 0x007f -> 0, 0xdcf4 0x97b7 -> inf, 0xd95b 0x2163 -> 0, 25088 0.1689453125 -> 0.12890625], right: [1 1.5, 21.875 -3.78125], ulps: 38516, digest: 164-e9e798-635707-bf6-4e7367}
      float16: {fails: 5, wrong: [-19424 1.2294921875 -> 0.74609375, -317 0x97b7 -> 0x8900, -13600 0x8b52 -> 0, 21.734375 0x1153 -> 0x0660], right: [-65504 1.5, 2.4921875 -4.32421875], only: [21.734375 -171.375 -317 -13600 -19424, 0x1153 0x2163 1.2294921875 0x8b52 0x97b7], ulps: 776, digest: 164-2fcff0-89abbd-bf6-229d2d}
      float32: {fails: 76, wrong: [0x7f7ffffe 1.5 -> 0, 0xc17b53d1 0xc0490fda -> 0xb5800000, 0x46cd10a4 0x3e2c70c5 -> 0.146484375, 0x3f15d9b6 0xbc53780b -> 0xbc092480], right: [1 1.5, 0xc05a7708 0xbf9670a1], ulps: 1000000, digest: 852-ed1f65-dac3ec-bf6-1f87b1}
  - op: remainder
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 10, wrong: [-0 1.5 -> 0, 1.5 0x8001 -> -inf, 0x8003 0x0001 -> 0, 0xff40 1.5 -> 0], right: [0 1.5, 127.5 1.5], ulps: 32640, digest: 164-e9e798-9b2d12-bf6-0916b8}
      float16: {fails: 7, wrong: [-0 1.5 -> 0, -35712 11904 -> 0, 0x8003 0x0001 -> 0, -2 2 -> 0], right: [0 1.5, 2048 2], ulps: 0, digest: 164-2fcff0-a4d274-bf6-b2419e}
      float32: {fails: 101, wrong: [-0 1.5 -> 0, -3 -0.5 -> 0, 0xff7fffff 0x80000002 -> inf, 0x80000001 0x80000001 -> 0], right: [0 1.5, 0x00000001 0x80000001], ulps: 1000000, digest: 852-ed1f65-715c33-bf6-92956e}
  - op: remainder
    row: floats.zero_by_inf
    pins:
      bfloat16: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> nan, -0 inf -> nan, -0 -inf -> nan], digest: 164-e9e798-5f5259-bf6-5f5259}
      float16: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> nan, -0 inf -> nan, -0 -inf -> nan], digest: 164-2fcff0-c12d98-bf6-c12d98}
      float32: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> nan, -0 inf -> nan, -0 -inf -> nan], digest: 852-ed1f65-b10a86-bf6-b10a86}

- reason: An integer divisor of 0 kills the process with SIGFPE, where eager mode raises an error.
  op: trunc_divide
  row: integers.by_zero
  kind: crash
  pins:
    int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0]}
    int64: {fails: 5, wrong: [3 0, 0 0, -1 0, 0x7fffffffffffffff 0], digest: 92-972a4e-321739-bf6-ea4a53}

- reason: MIN / -1 kills the process with SIGFPE.
  op: trunc_divide
  row: integers.overflow
  kind: crash
  pins:
    int32: {fails: 1, wrong: [-2147483648 -1]}
    int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-bf6-87119b}
