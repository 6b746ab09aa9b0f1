# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: torch-compile
tried: [body, tail]
deviations:
- reason: The vector kernel squares x, so a large x gives infinity (https://github.com/pytorch/pytorch/issues/183768).
  entries:
  - op: acosh
    row: cast.to_float.inexact
    pins:
      bfloat16: {fails: 4, wrong: [0x7f7e -> inf, 0x7f7f -> inf, 0x7f00 -> inf, 0x5ff7 -> inf], right: ['2', '65024'], only: [0x5ff7 0x7f00 0x7f7e 0x7f7f], ulps: 15689, digest: 1616-47146b-e10402-bf6-3b3db9}
  - op: acosh
    row: floats.inexact_wide
    pins:
      float32: {fails: 37, wrong: [0x7f7ffffe -> inf, 0x66b17cdd -> inf, 0x72952e05 -> inf, 0x7eeb3522 -> inf], right: ['2', '0x5ec44657'], ulps: 1000000, digest: 6550-a15a9a-c6c434-bf6-637442}

- reason: The vector kernel is log((1 + x) / (1 - x)) / 2, which loses a small x.
  entries:
  - op: atanh
    row: cast.to_float.exact
    pins:
      bfloat16: {fails: 6, wrong: [0x0080 -> 0, 0x8080 -> 0, 0x007f -> 0, 0x8001 -> 0], right: ['0x3886', '0xb9ae'], ulps: 128, digest: 1616-47146b-2254e7-bf6-557e91}
      float16: {fails: 6, wrong: [0x03ff -> 0x0400, 0x83ff -> 0x8400, 0x061b -> 0x061c, 0x8603 -> 0x8604], right: ['0x0400', '0x8dae'], ulps: 1, digest: 1624-776c4c-fde1b8-bf6-daeffb}
  - op: atanh
    row: cast.to_float.zero
    pins:
      bfloat16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1616-47146b-b79b15-bf6-b79b15}
      float16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1624-776c4c-b79b15-bf6-b79b15}
  - op: atanh
    row: floats.inexact_wide
    pins:
      float32: {fails: 731, wrong: [0x00800000 -> 0, 0xba3839c6 -> 0xba383720, 0x3db7e33c -> 0x3db86263, 0xbe777c32 -> 0xbe7c7ae2], right: ['0x3f7fffff', '0xbf7fdeb4'], ulps: 1000000, digest: 6550-a15a9a-2f4ec6-bf6-4f7a48}
  - op: atanh
    row: floats.zero
    pins:
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6550-a15a9a-750866-bf6-750866}

- reason: An int64 goes through float64 on its way to float32, and so is rounded twice.
  entries:
  - op: cast
    row: to_float.inexact
    pins:
      int64 -> float32: {fails: 2, wrong: [0x2000002000000001 -> 0x5e000000, 0xdfffffa000000001 -> 0xde000002], right: ['0x7ffffffffffffffe', '0xdfffffa000000000'], only: [0x2000002000000001 0xdfffffa000000001], ulps: 1, digest: 73-cafa9b-1494e1-bf6-1494e1}
  - op: cast_like
    row: cast.to_float.inexact
    tried: [body]
    pins:
      int64,float32 -> float32: {fails: 2, wrong: [0x2000002000000001 1.5 -> 0x5e000000, 0xdfffffa000000001 1.5 -> 0xde000002], right: [0x7fffffffffffffff 1.5, 0xdfffffa000000000 1.5], only: [any, '1.5'], ulps: 1, digest: 54-2067cd-304ba1-0cd-304ba1}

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
  - op: celu
    row: cast.to_float.exact
    pins:
      bfloat16 alpha=1.0: {fails: 4, wrong: [0x8080 -> 0, 0x807f -> 0, 0x8001 -> 0, 0x8002 -> 0], right: [-inf, '-60928'], only: [0x8001 0x8002 0x807f 0x8080], ulps: 128, digest: 1619-7e3921-dae6f7-bf6-f1a142}
  - op: celu
    row: cast.to_float.inexact
    pins:
      float16 alpha=1.0: {fails: 1, wrong: [0x8fc3 -> 0x8fc2], right: ['-1', '-17.203125'], only: ['0x8fc3'], ulps: 1, digest: 1626-03a182-3a5c7f-bf6-3a5c7f}
  - op: celu
    row: floats.inexact_wide
    pins:
      float32 alpha=-2.0: {fails: 164, wrong: [0x80800000 -> -0, 0xbd8fe859 -> 0xbd927720, 0xbe181c66 -> 0xbe1de700, 0xbf43c3cf -> 0xbf6e7420], right: ['-1', '0xc3239895'], ulps: 1000000, digest: 1652-a8fe96-14f6c6-bf6-e6da6d}
      float32 alpha=0.3: {fails: 45, wrong: [0x80800000 -> 0, 0xb9498e0f -> 0xb9497ccd, 0xbb253639 -> 0xbb248500, 0xbd82d97d -> 0xbd6bb58d], right: ['-1', '0xc769af4e'], ulps: 1000000, digest: 1653-8c2f8e-f751d9-bf6-a11e58}
      float32 alpha=1.0: {fails: 316, wrong: [0x80800000 -> 0, 0xb9ced387 -> 0xb9cec800, 0xbd75cdcc -> 0xbd6e92e0, 0xbe72f125 -> 0xbe5845f8], right: ['-1', '0xfeeb94eb'], ulps: 1000000, digest: 6554-765784-9e26fd-bf6-5f23eb}
  - op: elu
    row: cast.to_float.exact
    pins:
      bfloat16 alpha=1.0: {fails: 4, wrong: [0x8080 -> 0, 0x807f -> 0, 0x8001 -> 0, 0x8002 -> 0], right: [-inf, '-60928'], only: [0x8001 0x8002 0x807f 0x8080], ulps: 128, digest: 1619-7e3921-dae6f7-bf6-f1a142}
  - op: elu
    row: cast.to_float.inexact
    pins:
      float16 alpha=1.0: {fails: 1, wrong: [0x8fc3 -> 0x8fc2], right: ['-1', '-17.203125'], only: ['0x8fc3'], ulps: 1, digest: 1626-03a182-3a5c7f-bf6-3a5c7f}
  - op: elu
    row: floats.exact_zero
    pins:
      float32 alpha=0.0: {fails: 4, wrong: [0x80800000 -> 0, 0x807fffff -> 0, 0x80000001 -> 0, 0xb2e6b09f -> 0], right: ['-1', '0xc769af4e'], only: [0x80000001 0x807fffff 0x80800000 0xb2e6b09f], ulps: 0, digest: 1646-3b8c7b-f8d28f-bf6-d7674d}
  - op: elu
    row: floats.inexact_wide
    pins:
      float32 alpha=-2.0: {fails: 76, wrong: [0x80800000 -> -0, 0xba9ae313 -> 0x3b1acc00, 0xbd8fe859 -> 0x3e0af7d0, 0xbe57c923 -> 0x3ec290e0], right: ['-1', '0xc769af4e'], ulps: 1000000, digest: 1650-9aff32-0161f0-bf6-ae6ffb}
      float32 alpha=1.0: {fails: 316, wrong: [0x80800000 -> 0, 0xb9ced387 -> 0xb9cec800, 0xbd75cdcc -> 0xbd6e92e0, 0xbe72f125 -> 0xbe5845f8], right: ['-1', '0xfeeb94eb'], ulps: 1000000, digest: 6553-50bc76-9e26fd-bf6-5f23eb}
      float32 alpha=2.3: {fails: 75, wrong: [0x80800000 -> 0, 0xbaa9afba -> 0xbb4303cd, 0xbd924742 -> 0xbe225a5d, 0xbe65d7f5 -> 0xbeecc199], right: ['-1', '0xc769af4e'], ulps: 1000000, digest: 1650-cd62bf-e22580-bf6-ae8abf}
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
  - op: selu
    row: cast.to_float.inexact
    pins:
      bfloat16: {fails: 4, wrong: [0x8080 -> 0, 0x807f -> 0, 0x8001 -> 0, 0xb9e3 -> 0xba47], right: [-inf, '-60928'], only: [0x8001 0x807f 0x8080 0xb9e3], ulps: 225, digest: 1621-257c6d-41d8f5-bf6-9fe87b}
      float16: {fails: 3, wrong: [0x83ff -> 0x8707, 0x84d4 -> 0x883f, 0x8845 -> 0x8b82], right: [-inf, '-32544'], only: [0x83ff 0x84d4 0x8845], ulps: 1, digest: 1629-53b4b1-3af03c-bf6-3af03c}
  - op: selu
    row: cast.to_float.zero
    pins:
      bfloat16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1621-257c6d-b79b15-bf6-b79b15}
      float16: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1629-53b4b1-b79b15-bf6-b79b15}
  - op: selu
    row: floats.exact_zero
    pins:
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6555-ed1b26-750866-bf6-750866}
  - op: selu
    row: floats.inexact_wide
    pins:
      float32: {fails: 313, wrong: [0x80800000 -> 0, 0xb9ced387 -> 0xba35c55f, 0xbd681496 -> 0xbdc65691, 0xbeaa8583 -> 0xbefefb0b], right: ['-1', '0xfeeb94eb'], ulps: 1000000, digest: 6555-ed1b26-d16076-bf6-1efe8a}

- reason: A zero takes the negative side's formula, and may change its sign.
  entries:
  - op: celu
    row: cast.to_float.zero
    pins:
      bfloat16 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0'], ulps: 0, digest: 48-d6e922-e2d77d-bf6-e2d77d}
      bfloat16 alpha=0.3: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 48-b78d7e-b79b15-bf6-b79b15}
      bfloat16 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1619-7e3921-b79b15-bf6-b79b15}
      float16 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0'], ulps: 0, digest: 48-59596f-e2d77d-bf6-e2d77d}
      float16 alpha=0.3: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 48-09fa1b-b79b15-bf6-b79b15}
      float16 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1626-03a182-b79b15-bf6-b79b15}
  - op: celu
    row: floats.not_negative
    pins:
      float32 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0', '0x476db4de'], only: ['0'], ulps: 0, digest: 1652-a8fe96-772e33-bf6-772e33}
      float32 alpha=0.3: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x476db4de'], only: ['-0'], ulps: 0, digest: 1653-8c2f8e-750866-bf6-750866}
      float32 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x7eeb3522'], only: ['-0'], ulps: 0, digest: 6554-765784-750866-bf6-750866}
  - op: elu
    row: cast.to_float.zero
    pins:
      bfloat16 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0'], ulps: 0, digest: 48-270963-e2d77d-bf6-e2d77d}
      bfloat16 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '-6.28125'], only: ['-0'], ulps: 0, digest: 46-807e11-b79b15-bf6-b79b15}
      bfloat16 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1619-7e3921-b79b15-bf6-b79b15}
      bfloat16 alpha=2.3: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 48-9d648e-b79b15-bf6-b79b15}
      float16 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0'], ulps: 0, digest: 48-df23c5-e2d77d-bf6-e2d77d}
      float16 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '-6.28125'], only: ['-0'], ulps: 0, digest: 46-575806-b79b15-bf6-b79b15}
      float16 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1626-03a182-b79b15-bf6-b79b15}
      float16 alpha=2.3: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 48-aa18a7-b79b15-bf6-b79b15}
  - op: elu
    row: floats.not_negative
    pins:
      float32 alpha=-2.0: {fails: 1, wrong: [0 -> -0], right: ['-0', '0x476db4de'], only: ['0'], ulps: 0, digest: 1650-9aff32-772e33-bf6-772e33}
      float32 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x476db4de'], only: ['-0'], ulps: 0, digest: 1646-3b8c7b-750866-bf6-750866}
      float32 alpha=1.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x7eeb3522'], only: ['-0'], ulps: 0, digest: 6553-50bc76-750866-bf6-750866}
      float32 alpha=2.3: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x476db4de'], only: ['-0'], ulps: 0, digest: 1650-cd62bf-750866-bf6-750866}

- reason: The vector kernel overflows where exp(x) does, though the result is finite. See https://github.com/pytorch/pytorch/issues/183763.
  entries:
  - op: cosh
    row: cast.to_float.inexact
    pins:
      bfloat16: {fails: 2, wrong: [89 -> inf, -89 -> inf], right: ['1', '-88.5'], only: [89 -89], ulps: 87, digest: 1618-66ee5a-8fa299-bf6-8fa299}
  - op: cosh
    row: floats.inexact_wide
    pins:
      float32: {fails: 8, wrong: [0x42b2d4fc -> inf, 0x42b1a085 -> inf, 0x42b2c8a0 -> inf, 0xc2b24862 -> inf], right: ['1', '0xc2b0c4a7'], ulps: 1000000, digest: 6554-b8508a-336011-bf6-585290}
  - op: sinh
    row: cast.to_float.inexact
    pins:
      bfloat16: {fails: 2, wrong: [89 -> inf, -89 -> -inf], right: ['1', '-88.5'], only: [89 -89], ulps: 87, digest: 1618-66ee5a-9f085d-bf6-9f085d}
  - op: sinh
    row: floats.inexact_wide
    pins:
      float32: {fails: 8, wrong: [0x42b2d4fc -> inf, 0x42b1a085 -> inf, 0x42b2c8a0 -> inf, 0xc2b24862 -> -inf], right: ['1', '0xc2b0c4a7'], ulps: 1000000, digest: 6554-b8508a-9ed41f-bf6-4b572e}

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

- reason: x is multiplied by 6 before it is divided, so a large x gives infinity.
  entries:
  - op: hard_swish
    row: cast.to_float.exact
    pins:
      bfloat16: {fails: 5, wrong: [0x7f7e -> inf, 0x7f7f -> inf, 0x7f00 -> inf, 0x7e81 -> inf], right: ['3', '125'], ulps: 256, digest: 141-df2fe5-aab718-bf6-4f5a0d}
  - op: hard_swish
    row: floats.high
    pins:
      float32: {fails: 7, wrong: [0x7f7ffffe -> inf, 0x7f000000 -> inf, 0x7e800001 -> inf, 0x7eefa6cd -> inf], right: [inf, '0x7df5cc7c'], ulps: 1000000, digest: 470-72eec3-5082e5-bf6-d6472a}

- reason: A constant row of large numbers gives NaN.
  op: layer_norm
  row: floats.exact_zero
  tried: [body]
  pins:
    bfloat16 epsilon=0.125: {fails: 1, wrong: [(0x60ad*2) -> nan], right: [(1), (776*259)], digest: 2918-8d5cfe-8266ed-0cd-8266ed}
    bfloat16 epsilon=1e-05: {fails: 1, wrong: [(0x60ad*2) -> nan], right: [(1), (776*259)], digest: 2918-8d5cfe-8266ed-0cd-8266ed}
    float32 epsilon=0.125: {fails: 1, wrong: [(0x60ad78ec*2) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-bc8906-0cd-bc8906}
    float32 epsilon=1e-05: {fails: 1, wrong: [(0x60ad78ec*2) -> nan], right: [(1), (-1000*259)], digest: 2952-3b52f8-bc8906-0cd-bc8906}

- reason: The exponent goes through float32 to a C int, so one near 2^31 or above it gives 0.
  op: ldexp
  row: floats.overflow
  pins:
    bfloat16,int32 -> bfloat16: {fails: 1, wrong: [1.5 2147483647 -> 0], right: [0xff7f 3, -1.921875 65536], only: ['1.5', '2147483647'], ulps: 32640, digest: 653-9a0de2-9be61b-bf6-9be61b}
    bfloat16,int64 -> bfloat16: {fails: 5, wrong: [1.5 0x7fffffffffffffff -> 0, 7.03125 520006368465335 -> 0, -4.15625 36528072334 -> -0, 0xd95b 0x795b929e9a9a80fd -> -0], right: [0xff7f 3, -1.921875 65536], ulps: 32640, digest: 652-687263-aaa4fd-bf6-ccf7c2}
    float16,int32 -> float16: {fails: 1, wrong: [1.5 2147483647 -> 0], right: [-65504 3, -1.91796875 65536], only: ['1.5', '2147483647'], ulps: 31744, digest: 589-4e7ef5-9ac83c-bf6-9ac83c}
    float16,int64 -> float16: {fails: 5, wrong: [1.5 0x7fffffffffffffff -> 0, 7.03125 520006368465335 -> 0, -4.16015625 36528072334 -> -0, -171.375 0x795b929e9a9a80fd -> -0], right: [-65504 3, -1.91796875 65536], ulps: 31744, digest: 588-77e974-a889cf-bf6-e1274f}
    float32,int32 -> float32: {fails: 16, wrong: [1.5 2147483646 -> 0, 0x3fc17173 2147483647 -> 0, -1 2147483647 -> -0, 0x80000002 2147483647 -> -0], right: [0x7f7ffffe 3, 0x7f7fffff 2], only: [any, 2147483645 2147483646 2147483647], ulps: 1000000, digest: 838-dced32-0fe820-bf6-075c0b}
    float32,int64 -> float32: {fails: 21, wrong: [1.5 0x7ffffffffffffffe -> 0, 0x40a6d2f4 4027846917032308 -> 0, 0x2b491044 0x311624273bfd1d33 -> 0, 1.5 8274282969 -> 0], right: [0x7f7ffffe 3, 0xbff588b4 65536], ulps: 1000000, digest: 788-f5bfad-a942cd-bf6-290a66}

- reason: The negative subnormal nearest to zero gives +0.
  op: log1p
  row: floats.inexact_wide
  pins:
    float32: {fails: 1, wrong: [0x80000001 -> 0], right: ['1', '0x7eeb3522'], only: ['0x80000001'], ulps: 1, digest: 6551-b63680-5711a0-bf6-5711a0}

- reason: A 16-bit x takes a step of float32, and is rounded back to itself.
  entries:
  - op: nextafter
    row: floats.inf
    pins:
      bfloat16: {fails: 10, wrong: [inf 1.5 -> inf, inf -0 -> inf, -inf -0 -> -inf, -inf 1 -> -inf], ulps: 1, digest: 195-71d134-4ebdf2-bf6-dbd374}
      float16: {fails: 10, wrong: [inf 1.5 -> inf, inf -0 -> inf, -inf -0 -> -inf, -inf 1 -> -inf], ulps: 1, digest: 197-0d8aed-bff88f-bf6-92349c}
  - op: nextafter
    row: floats.neighbour
    pins:
      bfloat16: {fails: 151, wrong: [0 1.5 -> 0, 0x6122 1.5 -> 0x6122, 1.28125 -62 -> 1.28125, 0xbbff 0.48828125 -> 0xbbff], ulps: 1, digest: 195-71d134-3e901a-bf6-85afaf}
      float16: {fails: 153, wrong: [0 1.5 -> 0, 6928 1.5 -> 6928, -10.84375 14.1640625 -> -10.84375, 2.4921875 -4.32421875 -> 2.4921875], ulps: 1, digest: 197-0d8aed-76ea95-bf6-40ee8a}
  - op: nextafter
    row: floats.overflow
    pins:
      bfloat16: {fails: 1, wrong: [0x7f7f inf -> 0x7f7f], ulps: 1, digest: 195-71d134-cae6db-bf6-cae6db}
      float16: {fails: 1, wrong: [65504 inf -> 65504], ulps: 1, digest: 197-0d8aed-7bb934-bf6-7bb934}

- reason: An exponent of 0.5 becomes a square root, which differs at -0 and -inf.
  entries:
  - op: pow
    row: floats.pole
    forms: [literal]
    tried: [body, alone, tail, strided, scalar, constant, literal, lengths, transposed]
    pins:
      float32: {fails: 1, wrong: [-inf 0.5 -> nan], right: [inf 1.5, -inf 0x3f800001], only: [any, '0.5'], digest: 1883-3f86e3-4f53cd-056-80eb8d}
  - op: pow
    row: floats.zero
    forms: [literal]
    tried: [body, alone, tail, strided, scalar, constant, literal, lengths, transposed]
    pins:
      float32: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, -inf 0xbf7fffff], only: [any, '0.5'], ulps: 0, digest: 1883-3f86e3-4f53cd-056-814d66}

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

- reason: softshrink turns NaN into 0.
  op: shrink
  row: floats.nan
  pins:
    bfloat16 bias=0.5 lambd=0.5: {fails: 1, wrong: [nan -> 0], digest: 17-ef864b-0d3c1c-bf6-0d3c1c}
    float16 bias=0.5 lambd=0.5: {fails: 1, wrong: [nan -> 0], digest: 17-c45870-ffdc8b-bf6-ffdc8b}
    float32 bias=0.5 lambd=0.5: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 151-8ccba4-7a9b07-bf6-1df1d5}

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
