# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: openvino
tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long]
deviations:
- reason: A float32 constant loses its subnormals and the sign of its zeros.
  entries:
  - op: abs
    row: floats.nonzero
    forms: [constant]
    pins:
      float32: {fails: 6, wrong: [0x00000001 -> 0, 0x007fffff -> 0, 0x80000001 -> 0, 0x80000002 -> 0], right: ['1', '0xfed3a261'], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 459-bc3510-4f53cd-931-9c4d9d}
  - op: add
    row: floats.exact
    forms: [constant]
    pins:
      float32: {fails: 25, wrong: [0x00000002 0x00000002 -> 0, -0 0x00000002 -> 0, 0x80000001 0x80000001 -> 0, 0x00000001 0x80000002 -> 0], right: [0 1.5, 0xc1500ad2 0xc18de2be], only: [0 0x00000001 0x00000002 -0 0x80000001 0x80000002], ulps: 1000000, digest: 880-e34f14-4f53cd-931-573f45}
  - op: add
    row: floats.neg_zeros
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [-0 -0 -> 0], ulps: 0, digest: 880-e34f14-4f53cd-931-5616ea}
  - op: cast
    row: to_float.exact
    forms: [constant]
    pins:
      bfloat16 -> float32: {fails: 4, wrong: [0x0001 -> 0, 0x007f -> 0, 0x807f -> 0, 0x8001 -> 0], right: ['1', '-4.15625'], ulps: 1000000, digest: 39-9fac45-4f53cd-931-7a92ce}
      float32: {fails: 6, wrong: [0x00000001 -> 0, 0x007fffff -> 0, 0x80000001 -> 0, 0x80000002 -> 0], right: ['1', '0xfed3a261'], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 449-24a687-4f53cd-931-9c4d9d}
  - op: cast
    row: to_float.zero
    forms: [constant]
    pins:
      bfloat16 -> float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 39-9fac45-4f53cd-931-b79b15}
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 449-24a687-4f53cd-931-750866}
  - op: dequantize
    row: all.exact
    forms: [constant]
    pins:
      float8_e4m3fn,float32,float8_e4m3fn -> float32: {fails: 16, wrong: [1.375 0x00800000 1.5 -> 0, 0 0x80000002 1.5 -> 0, 0 0x00000001 1 -> 0, 0 0x80000001 448 -> 0], right: [0 1.5 1.5, -0.001953125 0xff7fffff 0.001953125], ulps: 1000000, digest: 281-189672-4f53cd-931-17aad6}
      int16,float32,int16 -> float32: {fails: 26, wrong: [2 0x007fffff 3 -> 0, -2 0x007fffff -3 -> 0, 4 0x80000002 3 -> 0, -1 0x80000001 1 -> 0], right: [-1 1.5 0, -1 0xff7fffff 0], ulps: 1000000, digest: 193-5f488d-4f53cd-931-21bd44}
      int8,float32,int8 -> float32: {fails: 9, wrong: [2 0x007fffff 3 -> 0, -127 0x007fffff -128 -> 0, 0 0x007fffff 1 -> 0, -2 0x007fffff -3 -> 0], right: [-1 1.5 0, 0 2 1], ulps: 1000000, digest: 82-e9b0cc-4f53cd-931-08b5b0}
      uint16,float32,uint16 -> float32: {fails: 7, wrong: [2 0x007fffff 3 -> 0, 1 0x007fffff 0 -> 0, 11916 0x007fffff 11915 -> 0, 2 0x007fffff 1 -> 0], right: [65535 1.5 0, 0 2 1], ulps: 1000000, digest: 58-402646-4f53cd-931-8dfe74}
      uint8,float32,uint8 -> float32: {fails: 7, wrong: [2 0x007fffff 3 -> 0, 1 0x007fffff 0 -> 0, 47 0x007fffff 46 -> 0, 2 0x007fffff 1 -> 0], right: [255 1.5 0, 0 2 1], ulps: 1000000, digest: 58-00469c-4f53cd-931-ef6513}
  - op: dequantize
    row: all.inexact
    forms: [constant]
    pins:
      float8_e4m3fn,float32,float8_e4m3fn -> float32: {fails: 64, wrong: [1.375 0x007fffff 1.5 -> 0, 1.5 0x80000002 1.375 -> 0, 1 0x00000001 0.001953125 -> 0, -0.001953125 0x00000001 0 -> 0], right: [1.5 0xbfbf6a6b 0.9375, -0.00390625 0xff7fffff 0.001953125], ulps: 1000000, digest: 281-189672-4f53cd-931-bbf1c6}
      float8_e5m2,float32,float8_e5m2 -> float32: {fails: 6, wrong: [1.25 0x007fffff 1.5 -> 0, 1.75 0x007fffff 1.5 -> 0, 0x02 0x007fffff 0x01 -> 0, 0.109375 0x007fffff 0.09375 -> 0], right: [1.5 0xbfbf6a6b 0.875, 0x81 -1 57344], ulps: 1000000, digest: 128-17fa7c-4f53cd-931-4a6771}
  - op: dequantize
    row: all.zero
    forms: [constant]
    pins:
      float8_e4m3fn,float32,float8_e4m3fn -> float32: {fails: 20, wrong: [-0 1.5 0 -> 0, 3 -0 1.5 -> 0, -0 0.5 0 -> 0, -0.001953125 0x80000001 -0.001953125 -> 0], right: [0 1.5 0, -0.001953125 0x00000001 -0.001953125], ulps: 0, digest: 281-189672-4f53cd-931-391664}
      float8_e5m2,float32,float8_e5m2 -> float32: {fails: 4, wrong: [-0 1.5 0 -> 0, 1.5 -0 1.5 -> 0, 0 0 1.5 -> 0, -0 0 1.5 -> 0], right: [0 1.5 0, 1 2 1], ulps: 0, digest: 128-17fa7c-4f53cd-931-8c95d8}
      int16,float32,int16 -> float32: {fails: 20, wrong: [3 -0 3 -> 0, 1 -0 -32768 -> 0, 3 -0.5 3 -> 0, -1 0 1 -> 0], right: [0 1.5 0, 1 0 -1], ulps: 0, digest: 193-5f488d-4f53cd-931-2a9c20}
      int8,float32,int8 -> float32: {fails: 5, wrong: [3 -0 3 -> 0, 0 0 3 -> 0, -1 0 3 -> 0, 127 -0 3 -> 0], right: [0 1.5 0, 1 2 1], ulps: 0, digest: 82-e9b0cc-4f53cd-931-955ba1}
      uint16,float32,uint16 -> float32: {fails: 3, wrong: [3 -0 3 -> 0, 0 0 3 -> 0, 65535 -0 3 -> 0], right: [0 1.5 0, 1 2 1], ulps: 0, digest: 58-402646-4f53cd-931-9516ba}
      uint8,float32,uint8 -> float32: {fails: 3, wrong: [3 -0 3 -> 0, 0 0 3 -> 0, 255 -0 3 -> 0], right: [0 1.5 0, 1 2 1], ulps: 0, digest: 58-00469c-4f53cd-931-b3e53d}
  - op: divide
    row: floats.by_inf
    forms: [constant]
    pins:
      float32: {fails: 20, wrong: [1.5 -inf -> 0, -3 inf -> 0, 0x7f7fffff -inf -> 0, 0xbff588b4 inf -> 0], right: [1.5 inf, 0xbff588b4 -inf], ulps: 0, digest: 888-4496d1-4f53cd-931-7364b5}
  - op: erf
    row: floats.zero
    forms: [constant]
    pins:
      bfloat16: {fails: 9, wrong: [0x0001 -> 0x0001, 0x807f -> 0x808f, 0x0072 -> 0x0080, 0x8071 -> 0x8080], right: ['0', '-0'], ulps: 143, digest: 1621-3c4d6d-4f53cd-931-a4b7cf}
      float32: {fails: 8, wrong: [-0 -> 0, 0x807fffff -> 0x80906eb9, 0x00716fe2 -> 0x00800000, 0x80716fe2 -> 0x80800000], right: ['0', '0x00716fe1'], ulps: 1000000, digest: 6555-7b9f99-4f53cd-931-2fcf72}
  - op: gelu
    row: by_tanh.zero
    forms: [constant]
    pins:
      float32 approximate=tanh: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1677-5581f7-4f53cd-931-750866}
  - op: leaky_relu
    row: floats.exact
    forms: [constant]
    pins:
      float32 alpha=-0.5: {fails: 4, wrong: [0x80800000 -> 0, 0x80000002 -> 0, 0x80fffffe -> 0, 0x80000004 -> 0], right: ['-1', '0xc2f8edd9'], only: [0x80000002 0x80000004 0x80800000 0x80fffffe], ulps: 1000000, digest: 151-dc7acf-4f53cd-931-0c51c8}
      float32 alpha=0.25: {fails: 2, wrong: [0x80800000 -> 0, 0x80000004 -> 0], right: ['-1', '0xc2f8edd9'], only: [0x80000004 0x80800000], ulps: 1000000, digest: 154-5efd23-4f53cd-931-f9d11e}
      float32 alpha=3.0: {fails: 1, wrong: [0x80000001 -> 0], right: ['-1', '0xc2d67188'], only: ['0x80000001'], ulps: 3, digest: 161-be7f99-4f53cd-931-5711a0}
  - op: leaky_relu
    row: floats.exact_zero
    forms: [constant]
    pins:
      float32 alpha=0.0: {fails: 17, wrong: [-1 -> 0, -8388607.5 -> 0, 0x80000001 -> 0, 0xdf800000 -> 0], right: ['0xbd81c88c', '0xc2f8edd9'], ulps: 0, digest: 135-0242ca-4f53cd-931-6feb8c}
  - op: leaky_relu
    row: floats.inexact
    forms: [constant]
    pins:
      float32 alpha=-0.5: {fails: 2, wrong: [0x807fffff -> 0, 0x80000003 -> 0], right: ['0x80000001', '0x80ffffff'], ulps: 1000000, digest: 151-dc7acf-4f53cd-931-98c903}
      float32 alpha=0.01: {fails: 7, wrong: [0x80800000 -> 0, 0x80000001 -> 0, 0x80000032 -> 0, 0x80000064 -> 0], right: ['0xff7ffffe', '0xfed3a261'], ulps: 83886, digest: 473-f96743-4f53cd-931-c684ba}
      float32 alpha=0.25: {fails: 5, wrong: [0x807fffff -> 0, 0x80000001 -> 0, 0x80000003 -> 0, 0x80000005 -> 0], ulps: 1000000, digest: 154-5efd23-4f53cd-931-4838ca}
  - op: leaky_relu
    row: floats.not_negative
    forms: [constant]
    pins:
      float32 alpha=0.0: {fails: 3, wrong: [-0 -> 0, 0x00000001 -> 0, 0x007fffff -> 0], right: ['0', '0x42fd85da'], only: [0x00000001 0x007fffff -0], ulps: 1000000, digest: 135-0242ca-4f53cd-931-3dc1ab}
      float32 alpha=0.01: {fails: 9, wrong: [-0 -> 0, 0x007fffff -> 0, 0x00000064 -> 0, 0x00000097 -> 0], right: ['0', '0x7eefa6cd'], ulps: 1000000, digest: 473-f96743-4f53cd-931-a5c68f}
      float32 alpha=0.25: {fails: 9, wrong: [-0 -> 0, 0x007fffff -> 0, 0x00000004 -> 0, 0x00000007 -> 0], right: ['0', '0x42fd85da'], ulps: 1000000, digest: 154-5efd23-4f53cd-931-c881eb}
      float32 alpha=3.0: {fails: 5, wrong: [-0 -> 0, 0x00000001 -> 0, 0x007fffff -> 0, 0x002aaaab -> 0], right: ['0', '0x42fd85da'], only: [0x00000001 0x002aaaaa 0x002aaaab 0x007fffff -0], ulps: 1000000, digest: 161-be7f99-4f53cd-931-a00e41}
  - op: maximum
    row: all.x_by_inf
    forms: [constant]
    pins:
      float32: {fails: 3, wrong: [0x00000002 -inf -> 0, 0x80000002 -inf -> 0, -0 -inf -> 0], right: [inf 1.5, 0xbff588b4 -inf], only: [any, -inf], ulps: 2, digest: 771-707f3c-4f53cd-931-38b690}
  - op: maximum
    row: all.x_wins
    forms: [constant]
    pins:
      float32: {fails: 33, wrong: [0x00000002 -1 -> 0, 0x80000002 -1 -> 0, -0 -0.5 -> 0, 0x80000001 0x80000001 -> 0], right: [2 1.5, 0x3f15d9b6 0xbc53780b], only: [0x00000001 0x00000002 -0 0x80000001 0x80000002], ulps: 2, digest: 771-707f3c-4f53cd-931-75398a}
  - op: maximum
    row: all.y_by_inf
    forms: [constant]
    pins:
      float32: {fails: 3, wrong: [-inf 0x00000002 -> 0, -inf 0x80000002 -> 0, -inf -0 -> 0], right: [-inf 1.5, 0xbff588b4 inf], only: [-inf], ulps: 2, digest: 771-707f3c-4f53cd-931-0a4603}
  - op: maximum
    row: all.y_wins
    forms: [constant]
    pins:
      float32: {fails: 30, wrong: [-1 0x00000002 -> 0, -1.5 0x00000002 -> 0, 0xff7fffff -0 -> 0, 0x80000002 0x80000001 -> 0], right: [0 1.5, 0xc05a7708 0xbf9670a1], only: [any, 0x00000001 0x00000002 -0 0x80000001 0x80000002], ulps: 2, digest: 771-707f3c-4f53cd-931-e52ccc}
  - op: minimum
    row: all.x_by_inf
    forms: [constant]
    pins:
      float32: {fails: 3, wrong: [0x00000002 inf -> 0, 0x80000002 inf -> 0, -0 inf -> 0], right: [-inf 1.5, 0xbff588b4 inf], only: [any, inf], ulps: 2, digest: 770-bc7e24-4f53cd-931-f93aff}
  - op: minimum
    row: all.x_wins
    forms: [constant]
    pins:
      float32: {fails: 36, wrong: [-0 1.5 -> 0, 0x00000002 0x7f7fffff -> 0, -0 2 -> 0, 0x80000001 0x80000001 -> 0], right: [0 1.5, 0xc05a7708 0xbf9670a1], ulps: 1000000, digest: 770-bc7e24-4f53cd-931-4b5a42}
  - op: minimum
    row: all.y_by_inf
    forms: [constant]
    pins:
      float32: {fails: 3, wrong: [inf 0x00000002 -> 0, inf 0x80000002 -> 0, inf -0 -> 0], right: [inf 1.5, 0xbff588b4 -inf], only: [inf], ulps: 2, digest: 770-bc7e24-4f53cd-931-e9c5d6}
  - op: minimum
    row: all.y_wins
    forms: [constant]
    pins:
      float32: {fails: 34, wrong: [1.5 -0 -> 0, 3 0x00000002 -> 0, 0x7f7fffff 0x80000002 -> 0, 0x80000002 0x80000003 -> 0], right: [2 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 770-bc7e24-4f53cd-931-cf49ec}
  - op: multiply
    row: floats.exact
    forms: [constant]
    pins:
      float32: {fails: 50, wrong: [1 0x00000002 -> 0, 0.5 0x00000002 -> 0, 0x80000002 2 -> 0, 0x00000001 -1 -> 0], right: [1 1.5, 1.5 0xff2aaaa8], ulps: 1000000, digest: 927-bae568-4f53cd-931-0f8280}
  - op: multiply
    row: floats.inexact
    forms: [constant]
    pins:
      float32: {fails: 58, wrong: [0x00000001 1.5 -> 0, 0x00000002 0x3effffff -> 0, -0.5 0x00000001 -> 0, 0x80000001 0x00000001 -> 0], right: [16777215 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 927-bae568-4f53cd-931-de5d02}
  - op: multiply
    row: floats.zero
    forms: [constant]
    pins:
      float32: {fails: 40, wrong: [-0 1.5 -> 0, 0x7f7fffff -0 -> 0, -0 0.5 -> 0, 0x80000001 0 -> 0], right: [0 1.5, 0x00000001 0], ulps: 0, digest: 927-bae568-4f53cd-931-a88482}
  - op: negative
    row: floats.nonzero
    forms: [constant]
    pins:
      float32: {fails: 6, wrong: [0x00000001 -> 0, 0x007fffff -> 0, 0x80000001 -> 0, 0x00000002 -> 0], right: ['1', '0xfed3a261'], only: [0x00000001 0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 459-ab44fa-4f53cd-931-9c4d9d}
  - op: negative
    row: floats.zero
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [0 -> 0], right: ['-0'], ulps: 0, digest: 459-ab44fa-4f53cd-931-b7f875}
  - op: pow
    row: floats.exact
    forms: [constant]
    pins:
      float32: {fails: 4, wrong: [0x00000002 1 -> 0, 0x80000002 1 -> 0, 0x80000001 1 -> 0, 0x00000001 1 -> 0], right: [1.5 1, 0x3f800001 1], only: [any, '1'], ulps: 2, digest: 1875-39c6ad-4f53cd-931-ef092f}
  - op: pow
    row: floats.inexact_wide
    forms: [constant]
    pins:
      float32: {fails: 9, wrong: [0x80000002 3 -> 0, 0xff7fffff -1 -> 0, 1.5 -215.3984375 -> 0, 0x80000001 3 -> 0], right: [2 1.5, 0x408a8769 0x42448751], ulps: 1000000, digest: 1875-39c6ad-4f53cd-931-81f49f}
  - op: pow
    row: floats.odd_zero
    forms: [constant]
    pins:
      float32: {fails: 4, wrong: [-0 1 -> 0, -0 3 -> 0, -inf -1 -> 0, -inf -3 -> 0], right: [0 1, inf -3], ulps: 0, digest: 1875-39c6ad-4f53cd-931-be719f}
  - op: reciprocal
    row: floats.exact
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [0x7f000000 -> 0], right: ['1', '-0.5'], only: ['0x7f000000'], ulps: 1000000, digest: 465-0fdaeb-4f53cd-931-9b8b36}
  - op: reciprocal
    row: floats.inexact
    forms: [constant]
    pins:
      float32: {fails: 5, wrong: [0x7f7ffffe -> 0, 0xff7ffffe -> 0, 0x7f7fffff -> 0, 0x7e800001 -> 0], right: ['3', '0xfed3a261'], only: [0x7e800001 0x7f7ffffe 0x7f7fffff 0xff7ffffe 0xff7fffff], ulps: 1000000, digest: 465-0fdaeb-4f53cd-931-17a7bb}
  - op: reciprocal
    row: floats.inf
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [-inf -> 0], right: [inf], ulps: 0, digest: 465-0fdaeb-4f53cd-931-add463}
  - op: relu
    row: all.other
    forms: [constant]
    pins:
      float32: {fails: 2, wrong: [0x00000001 -> 0, 0x007fffff -> 0], right: ['0', '0x5f800000'], only: [0x00000001 0x007fffff], ulps: 1000000, digest: 47-b3aa40-4f53cd-931-1e6051}
  - op: sin
    row: floats.inexact_wide
    forms: [constant]
    pins:
      float32: {fails: 5, wrong: [0x007fffff -> 0, 0x807fffff -> 0, 0x80000001 -> 0, 0x80000002 -> 0], right: ['1', '0xfeeb94eb'], only: [0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 6556-cd94b0-4f53cd-931-9ca46b}
  - op: sin
    row: floats.zero
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6556-cd94b0-4f53cd-931-750866}
  - op: subtract
    row: floats.exact
    forms: [constant]
    pins:
      float32: {fails: 25, wrong: [0x00000002 0x80000002 -> 0, -0 0x00000002 -> 0, 0x80000003 0x80000001 -> 0, 0x80000001 0x80000002 -> 0], right: [0 1.5, 0xc1500ad2 0xc18de2be], ulps: 1000000, digest: 869-2765df-4f53cd-931-0b50d1}
  - op: subtract
    row: floats.neg_zero
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [-0 0 -> 0], ulps: 0, digest: 869-2765df-4f53cd-931-d333aa}
  - op: tanh
    row: floats.inexact_wide
    forms: [constant]
    pins:
      float32: {fails: 5, wrong: [0x007fffff -> 0, 0x807fffff -> 0, 0x80000001 -> 0, 0x80000002 -> 0], right: ['1', '0xfeeb94eb'], only: [0x00000002 0x007fffff 0x80000001 0x80000002 0x807fffff], ulps: 1000000, digest: 6552-3f8218-4f53cd-931-9ca46b}
  - op: tanh
    row: floats.zero
    forms: [constant]
    pins:
      float32: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6552-3f8218-4f53cd-931-750866}
  - op: where
    row: all.first
    forms: [constant]
    pins:
      bool,float32,float32 -> float32: {fails: 74, wrong: [true -0 1.5 -> 0, true 0x00000002 -nan -> 0, true 0x80000002 -snan -> 0, true 0x80000001 0x80000001 -> 0], right: [true 1.5 1.5, true 0xe8a8529f 2433498.5], ulps: 1000000, digest: 1054-da1803-4f53cd-931-f6205b}
  - op: where
    row: all.second
    forms: [constant]
    pins:
      bool,float32,float32 -> float32: {fails: 72, wrong: [false 1 0x00000002 -> 0, false -1.5 -0 -> 0, false -0 -0 -> 0, false 0x80000001 0x80000001 -> 0], right: [false 1.5 1.5, false 0x80000001 1.5], ulps: 2, digest: 1054-da1803-4f53cd-931-3d657e}

- reason: A uint32 of 2^31 or more is read as a negative int32.
  entries:
  - op: abs
    row: integers.in_range
    pins:
      uint32: {fails: 5, wrong: [4294967294 -> 2 or 2147483647, 4294967293 -> 3 or 2147483647, 4294967295 -> 1 or 2147483647, 2147483649 -> 2147483647], right: ['0', '2147483647'], ulps: 1000000, digest: 34-648acb-294734-931-14d522}
  - op: argmax
    row: all.first
    pins:
      uint32 -> int64 select_last_index=false: {fails: 125, wrong: [(4294967295 3*2) -> 1, (3*8 4294967295) -> 0, (4294967295 3*34) -> 1, (3*2055 4294967295 3*2054 4294967295) -> 0], right: [(0), (3*258 0)], ulps: 4110, digest: 225-9fdcf2-ec4ecb-931-1f58a8}
  - op: argmax
    row: all.last
    pins:
      uint32 -> int64 select_last_index=true: {fails: 34, wrong: [(4294967295 3*2) -> 2, (3 4294967295 3*2) -> 3, (3*8 4294967295) -> 7, (3*2055 4294967295 3*2054 4294967295) -> 4109], right: [(0), (3*8 0 3*9 0)], ulps: 4110, digest: 67-4aa26d-128a65-931-38c0a2}
  - op: argmin
    row: all.first
    pins:
      uint32 -> int64 select_last_index=false: {fails: 125, wrong: [(4294967295 3*2) -> 0, (3*8 4294967295) -> 8, (4294967295 3*34) -> 0, (3*2055 4294967295 3*2054 4294967295) -> 2055], right: [(0), (3*258 0)], ulps: 4110, digest: 225-9fdcf2-711768-931-4efadd}
  - op: argmin
    row: all.last
    pins:
      uint32 -> int64 select_last_index=true: {fails: 34, wrong: [(4294967295 3*2) -> 0, (3 4294967295 3*2) -> 1, (3*8 4294967295) -> 8, (3*2055 4294967295 3*2054 4294967295) -> 4110], right: [(0), (3*8 0 3*9 0)], ulps: 4110, digest: 67-4aa26d-df2b48-931-054ff3}
  - op: clip
    row: all.number
    pins:
      uint32: {fails: 18, wrong: [3 3 4294967294 -> 4294967294, 4294967295 4294967295 0 -> 4294967295, 364522461 2593816829 665600858 -> 364522461, 3 3 2147483649 -> 2147483649], right: [0 3 3, 2 3 1], ulps: 1000000, digest: 168-6b09aa-39e916-931-2d4134}
  - op: greater
    row: all.greater
    pins:
      uint32 -> bool: {fails: 19, wrong: [4294967294 3 -> false, 4294967295 32 -> false, 3160967032 281444313 -> false, 2147483649 3 -> false], right: [30 3, 780903145 780903144], ulps: 1, digest: 151-6b21f5-41b0dc-931-a6b35e}
  - op: greater
    row: all.less
    pins:
      uint32 -> bool: {fails: 19, wrong: [3 4294967294 -> true, 32 4294967295 -> true, 726208580 2494740733 -> true, 3 2147483649 -> true], right: [0 3, 780903143 780903144], ulps: 1, digest: 151-6b21f5-c1a246-931-72c329}
  - op: greater_equal
    row: all.greater
    pins:
      uint32 -> bool: {fails: 19, wrong: [4294967294 3 -> false, 4294967295 32 -> false, 3160967032 281444313 -> false, 2147483649 3 -> false], right: [30 3, 780903145 780903144], ulps: 1, digest: 151-6b21f5-41b0dc-931-a6b35e}
  - op: greater_equal
    row: all.less
    pins:
      uint32 -> bool: {fails: 19, wrong: [3 4294967294 -> true, 32 4294967295 -> true, 726208580 2494740733 -> true, 3 2147483649 -> true], right: [0 3, 780903143 780903144], ulps: 1, digest: 151-6b21f5-c1a246-931-72c329}
  - op: less
    row: all.greater
    pins:
      uint32 -> bool: {fails: 19, wrong: [4294967294 3 -> true, 4294967295 32 -> true, 3160967032 281444313 -> true, 2147483649 3 -> true], right: [30 3, 780903145 780903144], ulps: 1, digest: 151-6b21f5-93231d-931-4d90cb}
  - op: less
    row: all.less
    pins:
      uint32 -> bool: {fails: 19, wrong: [3 4294967294 -> false, 32 4294967295 -> false, 726208580 2494740733 -> false, 3 2147483649 -> false], right: [0 3, 780903143 780903144], ulps: 1, digest: 151-6b21f5-a83daa-931-06f202}
  - op: less_equal
    row: all.greater
    pins:
      uint32 -> bool: {fails: 19, wrong: [4294967294 3 -> true, 4294967295 32 -> true, 3160967032 281444313 -> true, 2147483649 3 -> true], right: [30 3, 780903145 780903144], ulps: 1, digest: 151-6b21f5-93231d-931-4d90cb}
  - op: less_equal
    row: all.less
    pins:
      uint32 -> bool: {fails: 19, wrong: [3 4294967294 -> false, 32 4294967295 -> false, 726208580 2494740733 -> false, 3 2147483649 -> false], right: [0 3, 780903143 780903144], ulps: 1, digest: 151-6b21f5-a83daa-931-06f202}
  - op: max
    row: all.numbers
    tried: [body, alone, tail]
    pins:
      uint32: {fails: 82, wrong: [(4294967295 3*2) -> 3, (3*2 4294967295 3*5) -> 3, (0*3 4294967295 0*5) -> 0, (3*8 4294967295 3*9 4294967295) -> 3], right: [(0), (3*8 0 3*9 0)], ulps: 1000000, digest: 148-070289-4e6bd8-593-8dc4e4}
  - op: maximum
    row: all.x_wins
    pins:
      uint32: {fails: 24, wrong: [4294967294 3 -> 3 or 2147483647, 4294967295 33 -> 33 or 2147483647, 3588440356 2687448230 -> 2147483647, 2147483649 3 -> 3 or 2147483647], right: [30 3, 780903145 780903144], ulps: 1000000, digest: 152-90c957-0b1e9a-931-bd519b}
  - op: maximum
    row: all.y_wins
    pins:
      uint32: {fails: 21, wrong: [3 4294967294 -> 3 or 2147483647, 32 4294967295 -> 32 or 2147483647, 3667190760 3903345311 -> 2147483647, 4294967294 4294967295 -> 2147483647], right: [0 3, 780903143 780903144], ulps: 1000000, digest: 152-90c957-f01bae-931-7aa44e}
  - op: min
    row: all.numbers
    tried: [body, alone, tail]
    pins:
      uint32: {fails: 82, wrong: [(4294967295 3*2) -> 4294967295, (3*2 4294967295 3*5) -> 4294967295, (0*3 4294967295 0*5) -> 4294967295, (3*8 4294967295 3*9 4294967295) -> 4294967295], right: [(0), (3*8 0 3*9 0)], ulps: 1000000, digest: 148-070289-3f7b1b-593-832b3e}
  - op: minimum
    row: all.x_wins
    pins:
      uint32: {fails: 21, wrong: [3 4294967294 -> 4294967294, 32 4294967295 -> 4294967295, 726208580 2494740733 -> 2494740733, 3 2147483649 -> 2147483649], right: [0 3, 780903144 780903144], ulps: 1000000, digest: 151-6b21f5-a8ba24-931-432f00}
  - op: minimum
    row: all.y_wins
    pins:
      uint32: {fails: 23, wrong: [4294967294 3 -> 4294967294, 4294967295 33 -> 4294967295, 3588440356 2687448230 -> 2147483647, 2147483649 3 -> 2147483649], right: [30 3, 780903145 780903144], ulps: 1000000, digest: 151-6b21f5-7993e2-931-65e1fa}
  - op: sign
    row: all.positive
    pins:
      uint32: {fails: 5, wrong: [4294967294 -> 4294967295, 4294967293 -> 4294967295, 4294967295 -> 4294967295, 2147483649 -> 4294967295], right: ['1', '2147483647'], ulps: 1000000, digest: 34-648acb-b1a800-931-8b285b}

- reason: A uint32 constant is clamped to int32's range.
  entries:
  - op: add
    row: integers.in_range
    forms: [constant]
    pins:
      uint32: {fails: 19, wrong: [2147483648 3 -> 2147483647, 3646664648 560161641 -> 2147483647, 1080542040 2015337560 -> 2147483647, 3 4294967292 -> 2147483647], right: [0 3, 3 127], ulps: 1000000, digest: 149-62636e-4f53cd-931-25c3af}
  - op: bitwise_and
    row: integers.bits
    forms: [constant]
    pins:
      uint32: {fails: 25, wrong: [4294967294 3 -> 3, 2359576310 6918698 -> 6918698, 726208580 2494740733 -> 726208580, 4294967295 4294967294 -> 2147483647], right: [0 3, 3 127], ulps: 1000000, digest: 148-25aa6f-4f53cd-931-4c0fac}
  - op: bitwise_invert
    row: integers.bits
    forms: [constant]
    pins:
      uint32: {fails: 5, wrong: [4294967294 -> 2147483648, 4294967293 -> 2147483648, 4294967295 -> 2147483648, 2147483649 -> 2147483648], right: ['0', '2147483647'], ulps: 1000000, digest: 34-648acb-4f53cd-931-9f21bd}
  - op: bitwise_left_shift
    row: integers.in_range
    forms: [constant]
    pins:
      uint32: {fails: 4, wrong: [3 30 -> 2147483647, 4294967295 0 -> 2147483647, 536870911 3 -> 2147483647, 1 31 -> 2147483647], right: [0 3, 127 3], only: [1 3 536870911 4294967295], ulps: 1000000, digest: 151-db3429-4f53cd-931-fb52c3}
  - op: bitwise_left_shift
    row: integers.overflow
    forms: [constant]
    pins:
      uint32: {fails: 7, wrong: [4294967294 3 -> 2147483647, 4294967295 3 -> 2147483647, 4294967295 1 -> 2147483647, 2147483647 3 -> 2147483647], right: [2147483648 3, 536870913 3], ulps: 1000000, digest: 151-db3429-4f53cd-931-4d72e6}
  - op: bitwise_or
    row: integers.bits
    forms: [constant]
    pins:
      uint32: {fails: 48, wrong: [4294967294 3 -> 2147483647, 4294967295 33 -> 2147483647, 2876470159 56556069 -> 2147483647, 3 4294967292 -> 2147483647], right: [0 3, 3 127], ulps: 1000000, digest: 151-c3df46-4f53cd-931-1a1dff}
  - op: bitwise_xor
    row: integers.bits
    forms: [constant]
    pins:
      uint32: {fails: 45, wrong: [4294967294 3 -> 2147483644, 4294967295 32 -> 2147483615, 3474465535 2601030205 -> 0, 0 4294967294 -> 2147483647], right: [0 3, 3 127], ulps: 1000000, digest: 149-eaca19-4f53cd-931-7eee9a}
  - op: cast
    row: float_to_int.nan
    forms: [constant]
    pins:
      bfloat16 -> uint32: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fff -> 0, 0xffbf -> 0], ulps: 1000000, digest: 56-c8ea49-4f53cd-931-805823}
      float16 -> uint32: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fff -> 0, 0xfdff -> 0], ulps: 1000000, digest: 53-5eb9a6-4f53cd-931-2790bf}
      float32 -> uint32: {fails: 8, wrong: [nan -> 2147483647, snan -> 2147483647, 0x7fffffff -> 2147483647, 0xffbfffff -> 2147483647], ulps: 1, digest: 463-d00a76-4f53cd-931-245df7}
      float8_e4m3fn -> uint32: {fails: 2, wrong: [nan -> 0, -nan -> 0], ulps: 1000000, digest: 45-db9e96-4f53cd-931-273ea4}
      float8_e5m2 -> uint32: {fails: 6, wrong: [nan -> 0, -nan -> 0, -snan -> 0, 0xff -> 0], ulps: 1000000, digest: 46-b9341b-4f53cd-931-b79c24}
  - op: cast
    row: float_to_int.neg_inf
    forms: [constant]
    pins:
      bfloat16 -> uint32: {fails: 1, wrong: [-inf -> 0], ulps: 1000000, digest: 56-c8ea49-4f53cd-931-bac88f}
      float32 -> uint32: {fails: 1, wrong: [-inf -> 2147483647], ulps: 1, digest: 463-d00a76-4f53cd-931-422c90}
      float8_e5m2 -> uint32: {fails: 1, wrong: [-inf -> 0], ulps: 1000000, digest: 46-b9341b-4f53cd-931-8312dc}
  - op: cast
    row: float_to_int.pos_inf
    forms: [constant]
    pins:
      bfloat16 -> uint32: {fails: 1, wrong: [inf -> 0], ulps: 1000000, digest: 56-c8ea49-4f53cd-931-7d6256}
      float32 -> uint32: {fails: 1, wrong: [inf -> 0], ulps: 1000000, digest: 463-d00a76-4f53cd-931-58e8b6}
      float8_e5m2 -> uint32: {fails: 1, wrong: [inf -> 0], ulps: 1000000, digest: 46-b9341b-4f53cd-931-941550}
  - op: cast
    row: float_to_int.too_high
    forms: [constant]
    pins:
      bfloat16 -> uint32: {fails: 5, wrong: [0x7f7e -> 0, 0x7f7f -> 0, 0x7f00 -> 0, 4328521728 -> 33554432], ulps: 1000000, digest: 56-c8ea49-4f53cd-931-b7722f}
      float32 -> uint32: {fails: 7, wrong: [0x7f7ffffe -> 0, 0x7f000000 -> 0, 0x5f000000 -> 0, 4294967808 -> 0], right: ['7145805824', '0x7eefa6cd'], ulps: 1000000, digest: 463-d00a76-4f53cd-931-b1df55}
  - op: cast
    row: float_to_int.too_low
    forms: [constant]
    pins:
      float16 -> uint32: {fails: 9, wrong: [-1 -> 2147483647, -2 -> 2147483647, -1023.5 -> 2147483647, -4.16015625 -> 2147483647], ulps: 1000000, digest: 53-5eb9a6-4f53cd-931-8a7461}
      float8_e4m3fn -> uint32: {fails: 9, wrong: [-1 -> 2147483647, -2 -> 2147483647, -7.5 -> 2147483647, -4 -> 2147483647], ulps: 1000000, digest: 45-db9e96-4f53cd-931-a8b017}
      float8_e5m2 -> uint32: {fails: 9, wrong: [-1 -> 2147483647, -2 -> 2147483647, -3.5 -> 2147483647, -4 -> 2147483647], ulps: 1000000, digest: 46-b9341b-4f53cd-931-e52940}
  - op: cast
    row: int_to_int.in_range
    forms: [constant]
    pins:
      uint32: {fails: 5, wrong: [4294967294 -> 2147483647, 4294967293 -> 2147483647, 4294967295 -> 2147483647, 2147483649 -> 2147483647], right: ['0', '2147483647'], ulps: 1000000, digest: 34-648acb-4f53cd-931-d81437}
  - op: cast
    row: int_to_int.out_of_range
    forms: [constant]
    pins:
      int16 -> uint32: {fails: 11, wrong: [-1 -> 2147483647, -15 -> 2147483647, -16 -> 2147483647, -266 -> 2147483647], ulps: 1000000, digest: 24-ff1a82-4f53cd-931-b74ddb}
      int32 -> uint32: {fails: 16, wrong: [-1 -> 2147483647, -2147483646 -> 2147483647, -129 -> 2147483647, -16777217 -> 2147483647], ulps: 1000000, digest: 47-e152e5-4f53cd-931-9e4d31}
      int8 -> uint32: {fails: 11, wrong: [-1 -> 2147483647, -7 -> 2147483647, -8 -> 2147483647, -33 -> 2147483647], ulps: 1000000, digest: 24-6e6151-4f53cd-931-5bf5ad}
  - op: multiply
    row: integers.in_range
    forms: [constant]
    pins:
      uint32: {fails: 6, wrong: [1 4294967295 -> 2147483647, 4294967295 1 -> 2147483647, 3 1431655765 -> 2147483647, 2 2147483647 -> 2147483647], right: [0 3, 3 127], ulps: 1000000, digest: 156-9a8692-4f53cd-931-79784e}
  - op: multiply
    row: integers.overflow
    forms: [constant]
    pins:
      uint32: {fails: 33, wrong: [4294967294 3 -> 2147483647, 33 4294967295 -> 2147483647, 3474465535 2601030205 -> 2147483647, 3 2147483649 -> 2147483647], right: [4294967295 4294967295, 2 2147483649], ulps: 1000000, digest: 156-9a8692-4f53cd-931-1ba4fd}
  - op: subtract
    row: integers.in_range
    forms: [constant]
    pins:
      uint32: {fails: 18, wrong: [4294967294 3 -> 2147483647, 4294967295 32 -> 2147483647, 3160967032 281444313 -> 2147483647, 4294967294 0 -> 2147483647], right: [30 3, 780903145 780903144], ulps: 1000000, digest: 155-bc551b-4f53cd-931-9414f4}
  - op: where
    row: all.first
    forms: [constant]
    pins:
      bool,uint32,uint32 -> uint32: {fails: 16, wrong: [true 4294967294 3 -> 2147483647, true 4294967295 2 -> 2147483647, true 3195147841 155 -> 2147483647, true 3903345311 1242859370 -> 2147483647], right: [true 3 3, true 56556069 3942586889], ulps: 1000000, digest: 140-d4082a-4f53cd-931-d1a2eb}
  - op: where
    row: all.second
    forms: [constant]
    pins:
      bool,uint32,uint32 -> uint32: {fails: 9, wrong: [false 1 4294967295 -> 2147483647, false 3 4294967295 -> 2147483647, false 4294967295 4294967295 -> 2147483647, false 2015337560 4252124242 -> 2147483647], right: [false 3 3, false 2494740733 85114131], ulps: 1000000, digest: 140-d4082a-4f53cd-931-0260f1}

- reason: Constant folding wraps a byte, where the kernel saturates, and clamps a uint32 to int32's range.
  entries:
  - op: add
    row: integers.overflow
    forms: [constant]
    pins:
      int8: {fails: 20, wrong: [127 3 -> -126, 127 1 -> -128, -36 -105 -> 115, -125 -6 -> 125], ulps: 255, digest: 74-85eb8e-4f53cd-931-8addd3}
      uint32: {fails: 2, wrong: [4294967295 4294967295 -> 2147483647, 3667190760 3903345311 -> 2147483647], right: [4294967294 3, 61 4294967295], only: [3667190760 4294967295, 3903345311 4294967295], ulps: 1000000, digest: 149-62636e-4f53cd-931-61e508}
      uint8: {fails: 8, wrong: [255 3 -> 2, 255 255 -> 254, 220 151 -> 115, 2 255 -> 1], ulps: 255, digest: 27-38abd7-4f53cd-931-4564f4}
  - op: subtract
    row: integers.overflow
    forms: [constant]
    pins:
      int8: {fails: 21, wrong: [-128 3 -> 125, -3 126 -> 127, 125 -3 -> -128, 125 -6 -> -125], ulps: 255, digest: 76-f835e8-4f53cd-931-e92abc}
      uint32: {fails: 57, wrong: [0 3 -> 2147483647, 387 6125 -> 2147483647, 3 16777215 -> 2147483647, 4294967294 4294967295 -> 2147483647], right: [3 4294967294, 61 4294967295], ulps: 1000000, digest: 155-bc551b-4f53cd-931-e828b0}
      uint8: {fails: 14, wrong: [0 3 -> 253, 3 8 -> 251, 2 24 -> 234, 254 255 -> 255], ulps: 255, digest: 37-e79a4e-4f53cd-931-43500e}

- reason: Constant folding treats NaN and -0 otherwise than the kernel does.
  entries:
  - op: argmax
    row: all.first_nan
    forms: [constant]
    pins:
      bfloat16 -> int64 select_last_index=false: {fails: 1, wrong: [(1.5*8 nan 1.5*9 nan) -> 18], right: [(nan), (1.5 nan 1.5*16 nan)], ulps: 10, digest: 132-05a351-4f53cd-931-dfb1c4}
      float16 -> int64 select_last_index=false: {fails: 1, wrong: [(1.5*8 nan 1.5*9 nan) -> 18], right: [(nan), (1.5 nan 1.5*16 nan)], ulps: 10, digest: 132-6e4362-4f53cd-931-a743b9}
      float32 -> int64 select_last_index=false: {fails: 16, wrong: [(1.5 nan*3) -> 2, (nan*3 1.5 nan) -> 2, (nan*3 1.5 nan*5) -> 7, (1.5*8 nan 1.5*9 nan) -> 18], right: [(nan), (1.5*258 nan)], ulps: 10, digest: 436-ac131c-4f53cd-931-b6fd82}
  - op: cast
    row: to_float.nan
    forms: [constant]
    pins:
      float16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [snan -> inf, -snan -> -inf], right: [nan, '0xfdff'], digest: 87-1efba9-4f53cd-931-8e5e31}
  - op: maximum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      bfloat16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 143-8fdf3b-4f53cd-931-3d8b5d}
      float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 245-dc2be5-4f53cd-931-3d8b5d}
      float32: {fails: 1, wrong: [0 -0 -> 0], right: [-0 0], ulps: 0, digest: 771-707f3c-4f53cd-931-397056}
  - op: maximum
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 16, wrong: [nan 1.5 -> nan, 1.5 -nan -> 1.5, inf nan -> inf, nan -inf -> nan], right: [nan nan], digest: 143-8fdf3b-4f53cd-931-1d9f39}
      float16: {fails: 23, wrong: [1.5 nan -> 1.5, -inf nan -> -inf, 3 nan -> 3, -65504 nan -> -65504], right: [nan 1.5, snan 1], digest: 245-dc2be5-4f53cd-931-495f84}
      float32: {fails: 172, wrong: [nan 1.5 -> nan, 0x80000002 -nan -> 0, -nan 0x80000002 -> nan, 0xbff588b4 nan -> 0xbff588b4], right: [nan nan, -snan -snan], digest: 771-707f3c-4f53cd-931-c23894}
  - op: minimum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      bfloat16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 145-0c0aab-4f53cd-931-3d8b5d}
      float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 246-afca1c-4f53cd-931-3d8b5d}
      float32: {fails: 1, wrong: [0 -0 -> 0], right: [-0 0], ulps: 0, digest: 770-bc7e24-4f53cd-931-397056}
  - op: minimum
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 16, wrong: [nan 1.5 -> nan, 1.5 -nan -> 1.5, inf nan -> inf, nan -inf -> nan], right: [nan nan], digest: 145-0c0aab-4f53cd-931-1d9f39}
      float16: {fails: 23, wrong: [1.5 nan -> 1.5, -inf nan -> -inf, 3 nan -> 3, -65504 nan -> -65504], right: [nan 1.5, snan 1], digest: 246-afca1c-4f53cd-931-495f84}
      float32: {fails: 172, wrong: [nan 1.5 -> nan, 0x80000002 -nan -> 0, -nan 0x80000002 -> nan, 0xbff588b4 nan -> 0xbff588b4], right: [nan nan, -snan -snan], digest: 770-bc7e24-4f53cd-931-c23894}
  - op: reduce_max
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [(nan) -> -inf, (-nan) -> -inf, (snan) -> -inf, (nan*3) -> -inf], right: [(nan 1.5*2), (1.5*8 nan 1.5*9 nan)], digest: 132-05a351-4f53cd-931-a4d3f3}
  - op: reduce_min
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 5, wrong: [(nan) -> inf, (-nan) -> inf, (snan) -> inf, (nan*3) -> inf], right: [(nan 1.5*2), (1.5*8 nan 1.5*9 nan)], digest: 132-05a351-4f53cd-931-958f8f}
  - op: relu
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 8, wrong: [nan -> nan, snan -> nan, 0x7fff -> nan, 0xffbf -> nan], digest: 39-9fac45-4f53cd-931-2aba2c}
      float16: {fails: 8, wrong: [nan -> nan, snan -> nan, 0x7fff -> nan, 0xfdff -> nan], digest: 39-e31149-4f53cd-931-3f337c}
      float32: {fails: 8, wrong: [nan -> nan, snan -> nan, 0x7fffffff -> nan, 0xffbfffff -> nan], digest: 47-b3aa40-4f53cd-931-b6e329}
  - op: relu
    row: all.neg_zero
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [-0 -> -0], ulps: 0, digest: 39-9fac45-4f53cd-931-c1cd71}
      float16: {fails: 1, wrong: [-0 -> -0], ulps: 0, digest: 39-e31149-4f53cd-931-c1cd71}

- reason: -1 shifted by 7 gives -127 in the vector kernel.
  op: bitwise_left_shift
  row: integers.in_range
  pins:
    int8: {fails: 1, wrong: [-1 7 -> -127], right: [0 3, -6 1], only: ['-1'], ulps: 1, digest: 87-92d3a6-91b476-931-91b476}

- reason: A literal count outside the dtype's width does not shift every bit out.
  op: bitwise_left_shift
  row: integers.negative_count
  forms: [literal]
  pins:
    int16: {fails: 4, wrong: [3 -1 -> 1, -1 -1 -> -1, -32768 -1 -> -16384, 32767 -1 -> 16383], right: [3 -32768, -3420 -29870], ulps: 16384, digest: 46-aed516-4f53cd-931-6d7945}
    int8: {fails: 10, wrong: [3 -1 -> 1, 127 -1 -> 63, -5 -1 -> -3, -125 -1 -> -63], right: [3 -128, -125 -124], ulps: 64, digest: 87-92d3a6-4f53cd-931-aaefb6}

- reason: A byte saturates, where ONNX drops the high bits.
  op: bitwise_left_shift
  row: integers.overflow
  pins:
    int8: {fails: 14, wrong: [-128 3 -> -128, 17 3 -> 127, 3 6 -> 127, -124 1 -> -128], right: [-6 6], ulps: 255, digest: 87-92d3a6-374d93-931-afe2ce}
    uint8: {fails: 5, wrong: [255 3 -> 255, 3 7 -> 255, 133 2 -> 255, 33 3 -> 255], ulps: 255, digest: 29-b2e8eb-279889-931-b52863}

- reason: A count outside the dtype's width does not shift every bit out.
  entries:
  - op: bitwise_left_shift
    row: integers.past_width
    pins:
      int32: {fails: 54, wrong: [3 32 -> -2147483648, 33 2147483647 -> -2147483648, -491 2147483647 -> -2147483648, 3 127 -> -2147483648], right: [2 32, 56 2147483647], ulps: 1000000, digest: 307-a2b3fe-6d5414-931-657a16}
      int8: {fails: 16, wrong: [3 127 -> -128, 127 127 -> -128, -1 8 -> -127, 125 10 -> 127], right: [0 127, 0 125], ulps: 128, digest: 87-92d3a6-2c37aa-931-6572a7}
      uint32: {fails: 42, wrong: [3 32 -> 2147483648, 7152011 2311538 -> 2147483648, 3 65537 -> 2147483648, 3 127 -> 2147483648], right: [3 4294967294, 3 2147483649], ulps: 1000000, digest: 151-db3429-e10bdf-931-278e08}
      uint8: {fails: 3, wrong: [3 8 -> 255, 3 9 -> 255, 1 8 -> 255], right: [3 255, 217 33], ulps: 255, digest: 29-b2e8eb-bdee5b-931-b49cbc}
  - op: bitwise_right_shift
    row: integers.negative_count
    pins:
      int32: {fails: 67, wrong: [3 -1 -> -2147483648, 3 -35 -> -2147483648, 0 -32 -> -2147483648, 3 -129 -> -2147483648], ulps: 1000000, digest: 294-4d1b82-0f2052-931-315ba7}
      int8: {fails: 17, wrong: [3 -1 -> -128, 127 -128 -> -128, 1 -124 -> -128, 125 -124 -> -128], ulps: 128, digest: 72-83b95f-c7217b-931-4f78a2}
  - op: bitwise_right_shift
    row: integers.negative_count_sign
    pins:
      int16: {fails: 7, wrong: [-1 -1 -> 0, -32768 -1 -> 0, -2 -1508 -> 0, -3420 -29870 -> 0], ulps: 1, digest: 41-2343e2-04ac37-931-4ed955}
      int32: {fails: 49, wrong: [-1 -1 -> -2147483648, -3 -35 -> -2147483648, -2147483648 -3 -> -2147483648, -491 -2147483648 -> -2147483648], ulps: 1000000, digest: 294-4d1b82-7a6dd6-931-95e185}
      int8: {fails: 15, wrong: [-1 -1 -> -128, -8 -6 -> -128, -6 -1 -> -128, -125 -124 -> -128], ulps: 127, digest: 72-83b95f-27350f-931-31b76e}
  - op: bitwise_right_shift
    row: integers.past_width
    pins:
      int16: {fails: 2, wrong: [3 32767 -> -1, 32767 32767 -> -1], right: [3 16, 0 32767], ulps: 1, digest: 41-2343e2-bd367a-931-bd367a}
      int32: {fails: 49, wrong: [3 32 -> -1, 33 33 -> -1, 3 16777216 -> -1, 3 127 -> -1], right: [0 32, 0 3095], ulps: 1, digest: 294-4d1b82-f9fd5e-931-ca8690}
      int8: {fails: 3, wrong: [3 127 -> -1, 127 127 -> -1, 56 118 -> -1], right: [3 8, 125 10], ulps: 1, digest: 72-83b95f-444bd8-931-76cb1b}
      uint16: {fails: 9, wrong: [3 65535 -> 65535, 7201 59 -> 65535, 62654 15595 -> 65535, 55643 8547 -> 65535], right: [3 16, 0 65535], ulps: 65535, digest: 25-bcb4a5-18f2ab-931-f659c6}
      uint32: {fails: 66, wrong: [3 32 -> 4294967295, 387 6125 -> 4294967295, 133 4294967295 -> 2147483648, 3 127 -> 4294967295], right: [4294967295 32, 4294967295 61], ulps: 1000000, digest: 149-90d6bd-f54ca8-931-0c7a87}
  - op: bitwise_right_shift
    row: integers.past_width_sign
    pins:
      int16: {fails: 4, wrong: [-1 32767 -> 0, -32768 32767 -> 0, -2882 15595 -> 0, -9893 8547 -> 0], ulps: 1, digest: 41-2343e2-edca32-931-602458}
      int32: {fails: 29, wrong: [-1 32 -> 0, -32 32 -> 0, -1458194412 99848370 -> 0, -491 2147483647 -> 0], ulps: 2, digest: 294-4d1b82-8c802c-931-57e04e}
      int8: {fails: 4, wrong: [-1 127 -> 0, -128 127 -> 1, -12 60 -> 0, -39 33 -> 0], right: [-1 8, -5 10], ulps: 2, digest: 72-83b95f-e01f4a-931-5c0fce}

- reason: A count of 31 gives -1 for a positive number.
  op: bitwise_right_shift
  row: integers.in_range
  pins:
    int32: {fails: 10, wrong: [2147483646 3 -> 268435456, 3 31 -> -1, 2147483647 0 -> -2147483648, -1 31 -> 0], right: [0 3, 127 3], ulps: 1000000, digest: 294-4d1b82-cf251c-931-301f1c}
    uint32: {fails: 12, wrong: [4294967294 3 -> 4294967295, 2147483648 3 -> 4026531840, 4294967295 0 -> 2147483647, 4294967295 31 -> 0], right: [0 3, 127 3], ulps: 1000000, digest: 149-90d6bd-57fd9d-931-cb9ca5}

- reason: Constant folding shifts by dividing, and refuses a count that makes the divisor 0.
  entries:
  - op: bitwise_right_shift
    row: integers.negative_count
    kind: refusal
    forms: [constant]
    pins:
      int16: {fails: 7, wrong: [3 -1, 0 -1, 32767 -1, 12 -96], digest: 41-2343e2-4f53cd-931-3a6607}
      int32: {fails: 16, wrong: [3 -1, 3 -2147483646, 1 -1, 1 -2147483648], digest: 294-4d1b82-4f53cd-931-da7bb0}
  - op: bitwise_right_shift
    row: integers.negative_count_sign
    kind: refusal
    forms: [constant]
    pins:
      int16: {fails: 7, wrong: [-1 -1, -32768 -1, -2 -1508, -3420 -29870], digest: 41-2343e2-4f53cd-931-17f26b}
      int32: {fails: 16, wrong: [-1 -1, -1 -2147483648, -2 -35, -3 -32], digest: 294-4d1b82-4f53cd-931-2bbb84}
  - op: bitwise_right_shift
    row: integers.past_width
    kind: refusal
    forms: [constant]
    pins:
      uint32: {fails: 16, wrong: [3 32, 3 2147483648, 2 33, 33 32], digest: 149-90d6bd-4f53cd-931-a43728}

- reason: A value of 2^31 or more gives 2^31, as if the result were an int32.
  op: cast
  row: float_to_int.in_range
  pins:
    bfloat16 -> uint32: {fails: 1, wrong: [4278190080 -> 2147483647 or 2147483648], right: ['0', '66'], only: ['4278190080'], ulps: 1000000, digest: 56-c8ea49-92a9b3-931-c2be26}
    float32 -> uint32: {fails: 2, wrong: [2147483648 -> 2147483647, 4294967040 -> 2147483647 or 2147483648], right: ['0', '1549032192'], only: [2147483648 4294967040], ulps: 1000000, digest: 463-d00a76-6eb7aa-931-21b7ce}

- reason: NaN is false.
  op: cast
  row: to_bool.nan
  pins:
    bfloat16 -> bool: {fails: 8, wrong: [nan -> false, snan -> false, 0x7fff -> false, 0xffbf -> false], ulps: 1, digest: 39-9fac45-ef46f1-931-805823}
    float16 -> bool: {fails: 8, wrong: [nan -> false, snan -> false, 0x7fff -> false, 0xfdff -> false], ulps: 1, digest: 39-e31149-bba802-931-2790bf}
    float32 -> bool: {fails: 8, wrong: [nan -> false, snan -> false, 0x7fffffff -> false, 0xffbfffff -> false], ulps: 1, digest: 447-ce0d14-7a9b07-931-1df1d5}

- reason: An integer whose top bit is set is false.
  op: cast
  row: to_bool.other
  pins:
    int32 -> bool: {fails: 1, wrong: [-2147483648 -> false], right: ['1', '-16777217'], only: ['-2147483648'], ulps: 1, digest: 47-e152e5-750866-931-750866}
    uint32 -> bool: {fails: 5, wrong: [4294967294 -> false, 4294967293 -> false, 4294967295 -> false, 2147483649 -> false], right: ['1', '2147483647'], ulps: 1, digest: 34-648acb-93b986-931-1757dd}

- reason: A value just beside a tie in float8_e5m2 is rounded as if it were the tie.
  op: cast
  row: to_float.inexact
  pins:
    float32 -> float8_e5m2 saturate=false: {fails: 20, wrong: [0x476fffff -> inf, 0xb7000001 -> -0, 0xbfafffff -> -1.5, 0xbfefffff -> -2], right: ['0x3f800001', '0xc2f1ccca'], ulps: 1, digest: 513-b7a168-efd43f-931-75f9e9}
    float32 -> float8_e5m2 saturate=true: {fails: 16, wrong: [0x476fffff -> inf, 0xc76fffff -> -inf, 0xbf900001 -> -1, 0x37bfffff -> 0x02], right: ['0x3f800001', '0x37c00001'], ulps: 1, digest: 95-c910e7-6fed6c-931-4e8d27}
    int16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [9217 -> 8192, -11263 -> -12288], right: ['15', '-11264'], only: [9217 -11263], ulps: 1, digest: 40-3630f3-5720ce-931-5720ce}
    int32 -> float8_e5m2 saturate=false: {fails: 6, wrong: [61439 -> inf, -61439 -> -inf, -22527 -> -24576, -18433 -> -16384], right: ['30', '-15'], ulps: 1, digest: 89-2b080c-2861a2-931-de5e23}
    int32 -> float8_e5m2 saturate=true: {fails: 4, wrong: [61439 -> inf, -61439 -> -inf, 18433 -> 16384, -22527 -> -24576], right: ['30', '-22528'], ulps: 1, digest: 77-be6eaa-c97efe-931-a7fb6f}
    uint16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [61439 -> inf, 18433 -> 16384], right: ['15', '18432'], ulps: 1, digest: 28-725b64-5095ae-931-77e2d0}
    uint16 -> float8_e5m2 saturate=true: {fails: 1, wrong: [61439 -> inf], right: ['9'], ulps: 1, digest: 9-bd9e59-b35e30-931-b35e30}
    uint32 -> float8_e5m2 saturate=false: {fails: 3, wrong: [61439 -> inf, 18433 -> 16384, 22527 -> 24576], right: ['30', '15'], ulps: 1, digest: 54-3ca072-e6d111-931-bb6ef8}
    uint32 -> float8_e5m2 saturate=true: {fails: 2, wrong: [61439 -> inf, 18433 -> 16384], right: ['30', '18432'], only: [18433 61439], ulps: 1, digest: 48-0a2433-5095ae-931-77e2d0}

- reason: '`saturate` has no effect.'
  entries:
  - op: cast
    row: to_float.inf_saturated
    pins:
      bfloat16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 26-1aa4aa-ba27ac-931-ba27ac}
      bfloat16 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> inf, -inf -> -inf], ulps: 1, digest: 26-a93473-bbdaba-931-bbdaba}
      float16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 26-c138cc-9f7559-931-9f7559}
      float16 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> inf, -inf -> -inf], ulps: 1, digest: 26-6e47ff-3d79b4-931-3d79b4}
      float32 -> float8_e4m3fn saturate=true: {fails: 11, wrong: [inf -> nan, 0xff7ffffe -> nan, 8388607.5 -> nan, 0x7f000000 -> nan], digest: 93-7c6891-411e00-931-4fc3d0}
      float32 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> inf, -inf -> -inf], ulps: 1, digest: 95-c910e7-ed4dfa-931-ed4dfa}
      float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 23-3a34dc-f04ec8-931-f04ec8}
      float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> inf, -inf -> -inf], ulps: 1, digest: 9-2bf853-50b301-931-50b301}
  - op: cast
    row: to_float.overflow_saturated
    pins:
      bfloat16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0xff7f -> nan, 0x7f7f -> nan, 466 -> nan, -466 -> nan], digest: 26-1aa4aa-01ccbe-931-e82eed}
      bfloat16 -> float8_e5m2 saturate=true: {fails: 6, wrong: [0xff7f -> -inf, 0x7f7f -> inf, 61696 -> inf, -61440 -> -inf], ulps: 1, digest: 26-a93473-469852-931-5a2321}
      float16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [-65504 -> nan, 65504 -> nan, 464.25 -> nan, -464.25 -> nan], digest: 26-c138cc-a8762b-931-9a9bb8}
      float16 -> float8_e5m2 saturate=true: {fails: 6, wrong: [-65504 -> -inf, 65504 -> inf, 61472 -> inf, -61440 -> -inf], ulps: 1, digest: 26-6e47ff-3926e4-931-903ddf}
      float32 -> float8_e4m3fn saturate=true: {fails: 6, wrong: [0x43efffff -> nan, 480 -> nan, 0xc3f00001 -> nan, 0xc3efffff -> nan], digest: 93-7c6891-542aef-931-1e7e72}
      float32 -> float8_e5m2 saturate=true: {fails: 19, wrong: [0x7f7ffffe -> inf, 0x7f7fffff -> inf, 65536 -> inf, 0xc77fffff -> -inf], ulps: 1, digest: 95-c910e7-4f1d14-931-635605}
      float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 6, wrong: [-57344 -> nan, 57344 -> nan, -512 -> nan, -49152 -> nan], digest: 23-3a34dc-135b3e-931-b69613}
      int16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [-32768 -> nan, 32767 -> nan, 465 -> nan, -465 -> nan], digest: 17-decff4-9104d3-931-670c01}
      int32 -> float8_e4m3fn saturate=true: {fails: 31, wrong: [2147483646 -> nan, 32767 -> nan, -32769 -> nan, -479 -> nan], digest: 81-0eb919-353179-931-87770f}
      int32 -> float8_e5m2 saturate=true: {fails: 21, wrong: [2147483646 -> inf, 1073741824 -> inf, -65537 -> -inf, -65535 -> -inf], ulps: 1, digest: 77-be6eaa-760fc2-931-87963b}
      uint16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [65535 -> nan, 465 -> nan], digest: 9-ce16ba-476506-931-f324f3}
      uint16 -> float8_e5m2 saturate=true: {fails: 3, wrong: [65535 -> inf, 61440 -> inf, 61441 -> inf], ulps: 1, digest: 9-bd9e59-44ce28-931-32dc31}
      uint32 -> float8_e4m3fn saturate=true: {fails: 23, wrong: [4294967294 -> nan, 2049 -> nan, 16777215 -> nan, 481 -> nan], digest: 51-c9f6c8-9e699e-931-005c22}
      uint32 -> float8_e5m2 saturate=true: {fails: 14, wrong: [4294967294 -> inf, 65535 -> inf, 16777216 -> inf, 61441 -> inf], ulps: 1, digest: 48-0a2433-c9fe67-931-02bb38}

- reason: Some NaNs become numbers, such as -0 in bfloat16 where the payload is full.
  op: cast
  row: to_float.nan
  pins:
    bfloat16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [snan -> inf, -snan -> -inf], right: [nan, '0xffbf'], digest: 93-117471-f61bbd-931-f61bbd}
    float16 -> bfloat16: {fails: 6, wrong: [snan -> inf, -snan -> -inf, 0xffff -> 0, 0xfdff -> 0], right: [nan, -nan], digest: 57-321c5f-67e36f-931-2dc587}
    float32 -> bfloat16: {fails: 4, wrong: [snan -> inf, -snan -> -inf, 0x7fffffff -> -0, 0xffffffff -> 0], right: [nan, '0xffbfffff'], digest: 509-95a5fc-6a0bcf-931-9e2eeb}
    float32 -> float8_e5m2 saturate=false: {fails: 2, wrong: [snan -> inf, -snan -> -inf], right: [nan, '0xffbfffff'], digest: 513-b7a168-8fc1d4-931-8fc1d4}
    float32 -> float8_e5m2 saturate=true: {fails: 2, wrong: [snan -> inf, -snan -> -inf], right: [nan, '0xffbfffff'], digest: 95-c910e7-8fc1d4-931-8fc1d4}

- reason: Constant folding saturates an integer that overflows float16.
  entries:
  - op: cast
    row: to_float.overflow
    forms: [constant]
    pins:
      int32 -> float16: {fails: 21, wrong: [2147483646 -> 65504, 1073741824 -> 65504, -65537 -> -65504, -65535 -> -65504], ulps: 1, digest: 86-5e031c-4f53cd-931-0f392f}
  - op: dequantize
    row: all.overflow
    forms: [constant]
    pins:
      int16,float16,int16 -> float16: {fails: 1, wrong: [-32759 2 1 -> -65504], right: [-32768 1 32767, -32766 2 1], only: ['-32759'], ulps: 1, digest: 146-b69cf9-4f53cd-931-1934f4}

- reason: The optimiser drops a cast to float16 that another op follows.
  entries:
  - op: cast+cast
    row: to_float.inexact
    from: [int32]
    to: [int8, int32]
    attrs: {via: float16}
  - op: cast+cast
    row: to_float.inexact
    from: [int32]
    to: [float32]
  - op: cast+cast
    row: to_float.inexact
    from: [float32]
    to: [bool, int8, int32, float32]
  - op: cast+cast
    row: to_float.inexact
    pins:
      float32 -> bool via=float16: {fails: 10, wrong: [0x00800000 -> true, 0x007fffff -> true, 0x32ffffff -> true, 0xb2ffffff -> true], right: ['0x3f800001', '0xc0851fff'], ulps: 1, digest: 164-070a4e-ccc928-931-4cb743}
      float32 -> int32 via=float16: {fails: 35, wrong: [0x3f7fffff -> 0, 0xc6802fff -> -16407, 0x3fffffff -> 1, 0xc4003fff -> -512], right: ['0x3f800001', '0xc4004001'], ulps: 15, digest: 226-9f1413-e7b5c1-931-b338b1}
      float32 -> int8 via=float16: {fails: 35, wrong: [0x3f7fffff -> 0, 0xc6802fff -> -23, 0x3fffffff -> 1, 0xc300ffff -> -128], right: ['0x3f800001', '0xc282dfff'], ulps: 255, digest: 280-b3cb24-e08e55-931-652226}
      float32 via=float16: {fails: 106, wrong: [0x3f800001 -> 0x3f800001, 0xbf801000 -> 0xbf801000, 0xc0000001 -> 0xc0000001, 0xc0851fff -> 0xc0851fff], ulps: 1000000, digest: 172-0a38d0-13eca1-931-a0d3e7}
      int32 -> float32 via=float16: {fails: 31, wrong: [2049 -> 2049, -65519 -> -65519, 16408 -> 16408, -65471 -> -65471], ulps: 4096, digest: 86-3d5357-e16ba1-931-55ad4f}
      int32 -> int8 via=float16: {fails: 31, wrong: [2049 -> 1, -65519 -> 17, 16408 -> 24, -65471 -> 65], ulps: 15, digest: 98-bbbf7f-ebf1cc-931-88978e}
      int32 via=float16: {fails: 31, wrong: [2049 -> 2049, -65519 -> -65519, 16408 -> 16408, -65471 -> -65471], ulps: 15, digest: 94-c651ac-7b6191-931-5f9973}
  - op: cast+cast
    row: to_float.overflow
    from: [int32, float32]
    to: [int8, float32]
  - op: cast+cast
    row: to_float.overflow
    pins:
      float32 -> int8 via=float16: {fails: 10, wrong: [16777215 -> -1, -8388607.5 -> 1, 0x477fffff -> -1, 0xc77fffff -> 1], right: ['0x7f7ffffe', '-65536'], ulps: 16, digest: 280-b3cb24-c236f4-931-f06b21}
      float32 via=float16: {fails: 27, wrong: [0x7f7ffffe -> 0x7f7ffffe, 0x7f000000 -> 0x7f000000, 65520 -> 65520, 0xc77fffff -> 0xc77fffff], ulps: 1000000, digest: 172-0a38d0-cfaef8-931-f04c96}
  - op: cast+isinf
    row: to_float.overflow
    from: [float32]
    to: [bool]
  - op: cast+isinf
    row: to_float.overflow
    pins:
      float32 -> bool via=float16: {fails: 27, wrong: [0x7f7ffffe -> false, 0x7f000000 -> false, 65520 -> false, 0xc77fffff -> false], ulps: 1, digest: 172-0a38d0-b29039-931-46ffdc}

- reason: Constant folding converts each integer to float16 before it subtracts.
  entries:
  - op: dequantize
    row: all.exact
    forms: [constant]
    pins:
      int16,float16,int16 -> float16: {fails: 6, wrong: [-32767 0x03ff -32768 -> 0, -32767 1.5 -32768 -> 0, 5956 1.5 5957 -> 0, 5958 1.5 5957 -> 6], right: [-1 1.5 0, 0 2 1], ulps: 15872, digest: 146-b69cf9-4f53cd-931-a44314}
      uint16,float16,uint16 -> float16: {fails: 4, wrong: [11914 0x03ff 11915 -> 0, 11914 1.5 11915 -> 0, 11916 0x03ff 11915 -> 0x0ffe, 11916 1.5 11915 -> 12], right: [0 1.5 3, 0 2 1], ulps: 15872, digest: 93-8f246b-4f53cd-931-4929aa}
  - op: dequantize
    row: all.inexact
    forms: [constant]
    pins:
      int16,float16,int16 -> float16: {fails: 11, wrong: [56 0.923828125 31913 -> -29440, 4099 0.5 1 -> 2050, -4101 0.5 1 -> -2050, -4101 2 1 -> -8200], right: [32767 1.5 0, -4100 2 1], ulps: 1, digest: 146-b69cf9-4f53cd-931-f9ca5e}
      uint16,float16,uint16 -> float16: {fails: 7, wrong: [55643 0x2163 47265 -> 88.1875, 32760 2 1 -> inf, 4102 0.5 1 -> 2052, 8197 2 1 -> 16400], right: [7201 0.923828125 31913, 8198 2 1], ulps: 1, digest: 93-8f246b-4f53cd-931-53841f}
  - op: dequantize
    row: all.zero
    forms: [constant]
    pins:
      uint16,float16,uint16 -> float16: {fails: 3, wrong: [65535 0 3 -> nan, 65535 -0 3 -> nan, 65535 1 65535 -> nan], right: [0 1.5 0, 1 2 1], digest: 93-8f246b-4f53cd-931-c36b7a}

- reason: 0 / 0 gives 0 with a literal operand.
  op: divide
  row: cast.to_float.nan
  forms: [literal]
  pins:
    bfloat16: {fails: 2, wrong: [0 0 -> 0, -0 0 -> -0], right: [nan 1.5, nan nan], only: [any, '0'], digest: 160-548b91-4f53cd-931-a02b2d}

- reason: It acts as x * (1 / y), which overflows early, as for a subnormal y.
  entries:
  - op: divide
    row: floats.exact
    pins:
      float32: {fails: 45, wrong: [1.5 0x7f000000 -> 0, 0x80000002 -0.5 -> 0, 0x80000003 -3 -> 0, 0x80000001 0x80000001 -> inf], right: [3 1.5, 0xbf7fffff -3], ulps: 1000000, digest: 888-4496d1-13aea2-931-d769ad}
  - op: divide
    row: floats.inexact
    pins:
      float32: {fails: 52, wrong: [0x00800000 1.5 -> 0, 3 0x7f7fffff -> 0, 1.5 0x7ec00001 -> 0, 0x00000001 0xff7fffff -> 0], right: [1 1.5, 0x3f15d9b6 0xbc53780b], ulps: 1000000, digest: 888-4496d1-63b014-931-88bdb0}
  - op: divide
    row: floats.zero
    pins:
      float32: {fails: 24, wrong: [-0 1.5 -> 0, 0 0x80000002 -> 0 or nan, -0 0x7f7fffff -> 0, -0 0x00000001 -> 0 or nan], right: [0 1.5, -0 0xbff588b4], digest: 888-4496d1-13c28c-931-42a273}

- reason: A tensor of zeros gets a scale of 0, where the text of ONNX 1.24.0 gives 1. Some other scales are 1 ULP
    off.
  op: dynamic_quantize_linear
  row: scale.finite
  tried: [body, alone, tail]
  pins:
    float32 result=scale: {fails: 16, wrong: [0 0 0 -> 0, -0 -127.5 255 -> 0x3fc00001, 0x007fffff -127.5 255 -> 0x3fc00001, 0xbff588b4 -127.5 255 -> 0x3fc00001], right: [0 0 1.5, 0xc04e7731 0xc04e7731 0x408cf772], only: [any, 0 -0 -127.5, 0 255 -0], ulps: 1000000, digest: 585-bb92af-87781e-593-c91576}

- reason: Where the scale is subnormal, the zero point can be 255 in place of 0.
  op: dynamic_quantize_linear
  row: zero_point.finite
  tried: [body, alone, tail]
  pins:
    float32 -> uint8 result=zero_point: {fails: 1, wrong: [0x007fffff 0x80000001 0x007fffff -> 255], right: [0 0 1.5, 0x4174c8d6 0xc6c095e4 0x4174c8d6], only: ['0x007fffff', '0x80000001', '0x007fffff'], ulps: 255, digest: 253-1f327f-604ed6-593-604ed6}

- reason: A zero is multiplied by alpha, so a negative alpha gives -0.
  entries:
  - op: elu
    row: cast.to_float.zero
    tried: [body, alone, tail]
    pins:
      bfloat16 alpha=-2.0: {fails: 2, wrong: [0 -> -0, -0 -> -0], ulps: 0, digest: 48-270963-bba6c5-593-bba6c5}
  - op: elu
    row: floats.not_negative
    tried: [body, alone, tail]
    pins:
      float16 alpha=-2.0: {fails: 2, wrong: [0 -> -0, -0 -> -0], right: [inf, '1'], only: [0 -0], ulps: 0, digest: 55-ea8ac7-bba6c5-593-bba6c5}
      float32 alpha=-2.0: {fails: 2, wrong: [0 -> -0, -0 -> -0], right: [inf, '0x476db4de'], only: [0 -0], ulps: 0, digest: 1650-9aff32-7d1660-593-7d1660}

- reason: It overflows just below the largest finite result.
  entries:
  - op: exp
    row: floats.inexact
    pins:
      bfloat16: {fails: 1, wrong: [88.5 -> inf], right: ['1', '-60928'], only: ['88.5'], ulps: 51, digest: 1620-ab284f-b78f21-931-b78f21}
  - op: exp
    row: floats.inexact_wide
    pins:
      float32: {fails: 2, wrong: [0x42b17217 -> inf, 0x42b11fd4 -> inf], right: ['1', '0xfeeb94eb'], only: [0x42b11fd4 0x42b17217], ulps: 1000000, digest: 6558-cc55df-2d04cb-931-48f714}

- reason: NaN gives infinity.
  op: exp
  row: floats.nan
  pins:
    bfloat16: {fails: 8, wrong: [nan -> inf, snan -> inf, 0x7fff -> inf, 0xffbf -> inf], digest: 1620-ab284f-5a387f-931-26e17d}
    float16: {fails: 8, wrong: [nan -> inf, snan -> inf, 0x7fff -> inf, 0xfdff -> inf], digest: 1631-75cb3b-bb6977-931-83ef65}
    float32: {fails: 8, wrong: [nan -> inf, snan -> inf, 0x7fffffff -> inf, 0xffbfffff -> inf], digest: 6558-cc55df-a5aaaf-931-7dd34d}

- reason: An infinite divisor gives NaN.
  op: fmod
  row: floats.by_inf
  pins:
    bfloat16: {fails: 6, wrong: [1.5 inf -> nan, 1.5 -inf -> nan, 0 -inf -> nan, -0 -inf -> 0 or nan], digest: 157-d4bf15-aa1b2b-931-c2f3a4}
    float16: {fails: 6, wrong: [1.5 inf -> nan, 1.5 -inf -> nan, 0 -inf -> nan, -0 -inf -> nan], digest: 157-fb603c-eb35e3-931-8d3cc2}
    float32: {fails: 40, wrong: [1.5 inf -> nan, -3 -inf -> nan, 0xff7fffff inf -> nan, 0xbff588b4 -inf -> nan], digest: 832-e9ebad-ed6e4e-931-4c4e85}

- reason: The result is wrong where x / y is rounded or overflows.
  entries:
  - op: fmod
    row: floats.exact
    pins:
      bfloat16: {fails: 12, wrong: [0x0001 1.5 -> 0, 1.5 0x007f -> 0 or nan, 0xd95b 0x2163 -> 0, 25088 0.1689453125 -> 0.12890625], right: [1 1.5, 0xbbff 0.48828125], digest: 157-d4bf15-635707-931-fb045c}
      float16: {fails: 3, wrong: [-317 0x97b7 -> 0x8900, -13600 0x8b52 -> 0, 21.734375 0x1153 -> 0x0660], right: [-65504 1.5, 2.4921875 -4.32421875], only: [21.734375 -317 -13600, 0x1153 0x8b52 0x97b7], ulps: 776, digest: 157-fb603c-8c28e0-931-b737d3}
      float32: {fails: 121, wrong: [0x7f7ffffe 1.5 -> 0, 0x2b491044 0x94b2b8fd -> 0, 0x80000002 0x80000003 -> nan, 0x3f15d9b6 0xbc53780b -> 0x3b94a700], right: [1 1.5, 0xc05a7708 0xbf9670a1], digest: 832-e9ebad-7475ee-931-c4018b}
  - op: fmod
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 8, wrong: [1.5 0x0001 -> nan or -inf, 0x0004 0x0001 -> nan, 0x0006 0x0001 -> nan, 0x8002 0x0001 -> nan], right: [0 1.5, 0xff40 1.5], digest: 157-d4bf15-5ca2f3-931-d97647}
      float32: {fails: 53, wrong: [1.5 0x00000001 -> nan or -inf, -1.5 0x80000002 -> inf or nan, 0 0x00000002 -> nan, 0x80000001 0x80000001 -> nan], right: [0 1.5, 0x5f000001 1.5], digest: 832-e9ebad-3c0a36-931-d63d3a}

- reason: A bfloat16 constant's infinity becomes the largest finite value.
  entries:
  - op: fmod
    row: floats.x_inf
    forms: [constant]
    pins:
      bfloat16: {fails: 6, wrong: [inf 1.5 -> 0, -inf 1.5 -> 0, inf -inf -> 0, -inf -inf -> 0], right: [inf 0, -inf -0], digest: 157-d4bf15-4f53cd-931-ba0ee0}
  - op: isinf
    row: all.neg_inf
    forms: [constant]
    pins:
      bfloat16 -> bool detect_negative=true detect_positive=false: {fails: 1, wrong: [-inf -> false], ulps: 1, digest: 7-ca4450-4f53cd-931-bac88f}
      bfloat16 -> bool detect_negative=true detect_positive=true: {fails: 1, wrong: [-inf -> false], ulps: 1, digest: 39-9fac45-4f53cd-931-bac88f}
  - op: isinf
    row: all.pos_inf
    forms: [constant]
    pins:
      bfloat16 -> bool detect_negative=false detect_positive=true: {fails: 1, wrong: [inf -> false], ulps: 1, digest: 7-ca4450-4f53cd-931-7d6256}
      bfloat16 -> bool detect_negative=true detect_positive=true: {fails: 1, wrong: [inf -> false], ulps: 1, digest: 39-9fac45-4f53cd-931-7d6256}

- reason: Constant folding divides with the processor's instruction, which traps.
  entries:
  - op: fmod
    row: integers.by_zero
    kind: crash
    forms: [constant]
    pins:
      int16: {fails: 8, wrong: [3 0, -1 0, 32767 0, 2 0], digest: 72-ce51ca-4f53cd-931-10240c}
      int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0], digest: 323-16f204-4f53cd-931-c4d84c}
      int8: {fails: 8, wrong: [3 0, -1 0, 127 0, 6 0], digest: 98-356ca5-4f53cd-931-871c62}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 31-62bfcb-4f53cd-931-d0213d}
      uint32: {fails: 8, wrong: [3 0, 2 0, 33 0, 7201 0], digest: 156-a2901c-4f53cd-931-22c76e}
      uint8: {fails: 7, wrong: [3 0, 255 0, 6 0, 253 0], digest: 37-286079-4f53cd-931-ad4c6f}
  - op: fmod
    row: integers.min_by_minus_one
    kind: crash
    forms: [constant]
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 323-16f204-4f53cd-931-a9d6cc}

- reason: 32-bit integers are computed in float32, so those above 2^24 lose bits.
  entries:
  - op: fmod
    row: integers.in_range
    pins:
      int32: {fails: 52, wrong: [2147483645 3 -> 0, -1458194412 99848370 -> -60317312, -1134000264 281444313 -> -8222976, -1171354715 390451572 -> 0], right: [0 3, -2147483647 -1], ulps: 1000000, digest: 323-16f204-706715-931-91ac60}
      uint32: {fails: 44, wrong: [4294967294 3 -> 4294967294, 2359576310 6918698 -> 4289893120, 3667190760 3903345311 -> 2147483647 or 4058812768, 3904515721 780903144 -> 3904515712], right: [0 3, 6 1], ulps: 1000000, digest: 156-a2901c-528292-931-d8531a}
  - op: pow
    row: integers.in_range
    pins:
      int32: {fails: 7, wrong: [-1 2147483647 -> 1, -257 3 -> -16974592, 1290 3 -> 2146689024, -1290 3 -> -2146689024], right: [0 3, -2 31], ulps: 1000000, digest: 305-7fa842-34067c-931-557289}
  - op: relu
    row: all.other
    pins:
      int32: {fails: 4, wrong: [2147483646 -> -2147483648, 2147483645 -> -2147483648, 2147483647 -> -2147483648, 16777217 -> 16777216], right: ['0', '16777216'], ulps: 1000000, digest: 47-e152e5-351d7e-931-36bf05}
  - op: remainder
    row: integers.in_range
    pins:
      int32: {fails: 69, wrong: [2147483645 3 -> 0, 2147483647 33 -> 0, -706526940 -1607519066 -> -706526912, -1171354715 390451572 -> 0], right: [0 3, -2147483647 -1], ulps: 1000000, digest: 322-0f2ac6-dc4ee5-931-4a2efc}
      uint32: {fails: 45, wrong: [4294967294 3 -> 1, 2359576310 6918698 -> 1844480, 1323436024 3596902313 -> 4222273408, 3904515721 780903144 -> 390451584], right: [0 3, 6 1], ulps: 1000000, digest: 156-a2901c-9d9739-931-11cd9e}
  - op: trunc_divide
    row: integers.in_range
    pins:
      int32: {fails: 29, wrong: [2147483646 3 -> 715827904, 2147483647 2 -> 1073741824, -2147483648 33 -> -65075264, -2147483647 -1 -> -2147483648], right: [0 3, 22 -7], ulps: 1000000, digest: 324-db11ce-b31660-931-eb0f4c}
      uint32: {fails: 41, wrong: [4294967294 3 -> 0, 4294967295 32 -> 0, 1323436024 3596902313 -> 4294967295, 4294967294 1 -> 2147483647], right: [0 3, 6 1], ulps: 1000000, digest: 157-7144e3-66af90-931-3f7741}

- reason: -0 gives +0.
  op: gelu
  row: by_erf.zero
  pins:
    bfloat16 approximate=none: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1625-04ad9b-b79b15-931-b79b15}
    float16 approximate=none: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 1636-6c9b24-b79b15-931-b79b15}
    float32 approximate=none: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 6562-6f9223-750866-931-750866}

- reason: An attribute of 0 is taken for a missing one, and gets its default.
  entries:
  - op: hard_sigmoid
    row: floats.exact
    tried: [body]
    pins:
      bfloat16 alpha=0.0 beta=0.5: {fails: 2, wrong: [0xff7f -> 0, 0x7f7f -> 1], right: ['0', '-0'], ulps: 16128, digest: 7-ca4450-6c650d-0cd-ae946c}
      float16 alpha=0.0 beta=0.5: {fails: 2, wrong: [-65504 -> 0, 65504 -> 1], right: ['0', '-0'], ulps: 14336, digest: 7-c1814c-ac98da-0cd-a55000}
      float32 alpha=0.0 beta=0.5: {fails: 117, wrong: [1 -> 0x3f333333, 0x3e34123b -> 0x3f0900e9, 0x4096f08e -> 1, 0xc2f8edd9 -> 0], right: ['0', '0x80000001'], ulps: 1000000, digest: 135-0242ca-27c2bb-0cd-906bc2}
      float32 alpha=0.0 beta=0.6: {fails: 117, wrong: [1 -> 0x3f4ccccd, 0x3e34123b -> 0x3f229a83, 0x4096f08e -> 1, 0xc2f8edd9 -> 0], right: ['0', '0x80000001'], ulps: 1000000, digest: 135-0242ca-5cbb48-0cd-be03a8}
  - op: hard_sigmoid
    row: floats.flat_inf
    tried: [body]
    pins:
      bfloat16 alpha=0.0 beta=0.5: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 7-ca4450-15d2a6-0cd-15d2a6}
      bfloat16 alpha=0.0 beta=0.6: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 7-ca4450-15d2a6-0cd-15d2a6}
      float16 alpha=0.0 beta=0.5: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 7-c1814c-d37253-0cd-d37253}
      float16 alpha=0.0 beta=0.6: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 7-c1814c-d37253-0cd-d37253}
      float32 alpha=0.0 beta=0.5: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 135-0242ca-552340-0cd-552340}
      float32 alpha=0.0 beta=0.6: {fails: 2, wrong: [inf -> 1, -inf -> 0], digest: 135-0242ca-552340-0cd-552340}
  - op: hard_sigmoid
    row: floats.inexact
    tried: [body]
    pins:
      bfloat16 alpha=0.0 beta=0.6: {fails: 2, wrong: [0xff7f -> 0, 0x7f7f -> 1], right: ['0', '-0'], ulps: 16154, digest: 7-ca4450-6c650d-0cd-ae946c}
      float16 alpha=0.0 beta=0.6: {fails: 2, wrong: [-65504 -> 0, 65504 -> 1], right: ['0', '-0'], ulps: 14541, digest: 7-c1814c-ac98da-0cd-a55000}
  - op: selu
    row: floats.exact_zero
    tried: [body]
    pins:
      bfloat16 alpha=1.6732632 gamma=0.0: {fails: 41, wrong: [0xff7f -> -1.75, -3.21875 -> -1.6875, 63 -> 66, -6.28125 -> -1.75], right: ['0', '-0'], ulps: 32640, digest: 46-807e11-72daab-0cd-485406}
      bfloat16 alpha=2.0 gamma=0.0: {fails: 41, wrong: [0xff7f -> -2.09375, -3.21875 -> -2.015625, 63 -> 66, -6.28125 -> -2.09375], right: ['0', '-0'], ulps: 32640, digest: 46-807e11-ba1c93-0cd-3e0281}
      float16 alpha=1.6732632 gamma=0.0: {fails: 41, wrong: [-65504 -> -1.7578125, -3.21484375 -> -1.6875, 63 -> 66.1875, -6.28125 -> -1.75390625], right: ['0', '-0'], ulps: 31744, digest: 46-575806-44566f-0cd-ea4478}
      float16 alpha=2.0 gamma=0.0: {fails: 41, wrong: [-65504 -> -2.1015625, -3.21484375 -> -2.017578125, 63 -> 66.1875, -6.28125 -> -2.09765625], right: ['0', '-0'], ulps: 31744, digest: 46-575806-b8f660-0cd-848b09}
      float32 alpha=1.6732632 gamma=0.0: {fails: 1630, wrong: [1 -> 0x3f867d56, 0x3f133505 -> 0x3f1aaba6, 0x41513895 -> 0x415bd41a, 0xc769af4e -> 0xbfe10957], right: ['0', '0xb2e6b09f'], ulps: 1000000, digest: 1646-3b8c7b-a98bd9-0cd-b62980}
      float32 alpha=2.0 gamma=0.0: {fails: 1630, wrong: [1 -> 0x3f867d56, 0x3f133505 -> 0x3f1aaba6, 0x41513895 -> 0x415bd41a, 0xc769af4e -> 0xc0067d56], right: ['0', '0xb2e6b09f'], ulps: 1000000, digest: 1646-3b8c7b-4cbca6-0cd-059f1b}
  - op: selu
    row: floats.flat_inf
    tried: [body]
    pins:
      bfloat16 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 46-807e11-3103f9-0cd-3103f9}
      bfloat16 alpha=2.0 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 46-807e11-3103f9-0cd-3103f9}
      float16 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 46-575806-76f3f9-0cd-76f3f9}
      float16 alpha=2.0 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 46-575806-76f3f9-0cd-76f3f9}
      float32 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 1646-3b8c7b-ef5877-0cd-ef5877}
      float32 alpha=2.0 gamma=0.0: {fails: 1, wrong: [inf -> inf], digest: 1646-3b8c7b-ef5877-0cd-ef5877}
  - op: selu
    row: floats.neg_inf
    tried: [body]
    pins:
      bfloat16 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [-inf -> -1.75], ulps: 16352, digest: 46-807e11-9d5665-0cd-9d5665}
      bfloat16 alpha=2.0 gamma=0.0: {fails: 1, wrong: [-inf -> -2.09375], ulps: 16390, digest: 46-807e11-5abb31-0cd-5abb31}
      float16 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [-inf -> -1.7578125], ulps: 16136, digest: 46-575806-1e7004-0cd-1e7004}
      float16 alpha=2.0 gamma=0.0: {fails: 1, wrong: [-inf -> -2.1015625], ulps: 16436, digest: 46-575806-9b6a19-0cd-9b6a19}
      float32 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [-inf -> 0xbfe10957], ulps: 1000000, digest: 1646-3b8c7b-a6aa75-0cd-a6aa75}
      float32 alpha=2.0 gamma=0.0: {fails: 1, wrong: [-inf -> 0xc0067d56], ulps: 1000000, digest: 1646-3b8c7b-4bc066-0cd-4bc066}

- reason: Most lengths that are not whole vectors kill the process.
  entries:
  - op: layer_norm
    row: floats.exact
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true
  - op: layer_norm
    row: floats.exact_zero
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true
  - op: layer_norm
    row: floats.inexact
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true
  - op: layer_norm
    row: floats.inf
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true
  - op: layer_norm
    row: floats.nan
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true
  - op: layer_norm
    row: floats.overflow
    kind: crash
    from: [float16, bfloat16, float32]
    flaky: true

- reason: +0 is multiplied by alpha, so a negative alpha gives -0.
  entries:
  - op: leaky_relu
    row: cast.to_float.zero
    pins:
      bfloat16 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], ulps: 0, digest: 15-767e7f-315e1c-931-315e1c}
  - op: leaky_relu
    row: floats.not_negative
    pins:
      float16 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], right: [inf, '2.00390625'], ulps: 0, digest: 15-5c4592-315e1c-931-315e1c}
      float32 alpha=-0.5: {fails: 6, wrong: [0 -> -0, -0 -> 0, 0x007fffff -> 0, 0x00000003 -> 0], right: [inf, '0x42fd85da'], only: [0 0x00000001 0x00000002 0x00000003 0x007fffff -0], ulps: 1000000, digest: 151-dc7acf-4fe7e8-931-a6b90a}

- reason: 'A NaN is lost: it does not reach every result of its list.'
  entries:
  - op: log_softmax
    row: floats.nan
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 68, wrong: [(nan 1) -> -inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> -inf', '(1:-0.5:2*31 nan 2:1:-0.5*32) -> -inf', (nan*4998 1 -0.5) -> -inf], right: [(nan), '(-inf -0.5:2:1*257 nan)'], digest: 2925-765139-5dc9d5-3fb-7f6ee7}
      float16: {fails: 68, wrong: [(nan 1) -> -inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> -inf', '(1:-0.5:2*31 nan 2:1:-0.5*32) -> -inf', (nan*4998 1 -0.5) -> -inf], right: [(nan), '(-inf -0.5:2:1*257 nan)'], digest: 2903-fec34d-2d4dca-3fb-810c34}
      float32: {fails: 68, wrong: [(nan 1) -> -inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> -inf', '(1:-0.5:2*31 nan 2:1:-0.5*32) -> -inf', (nan*4998 1 -0.5) -> -inf], right: [(nan), '(-inf -0.5:2:1*257 nan)'], digest: 2953-0c6179-1564a1-3fb-b3f11e}
  - op: reduce_logsumexp
    row: floats.nan
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 70, wrong: [(nan 1) -> inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> inf', (1*32 nan 1*31) -> inf, (nan*4998 1*2) -> inf], right: [(nan), (-inf 1*257 nan)], digest: 647-e7d22c-9a6b5d-3fb-208f2d}
      float16: {fails: 70, wrong: [(nan 1) -> inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> inf', (1*32 nan 1*31) -> inf, (nan*4998 1*2) -> inf], right: [(nan), (-inf 1*257 nan)], digest: 640-946f40-e54e34-3fb-89a96e}
      float32: {fails: 70, wrong: [(nan 1) -> inf, '(1:-0.5:2*10 nan 2:1:-0.5*8) -> inf', (1*32 nan 1*31) -> inf, (nan*4998 1*2) -> inf], right: [(nan), (-inf 1*257 nan)], digest: 647-7c0dc2-968476-3fb-d0b1bc}
  - op: softmax
    row: floats.nan
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 84, wrong: [(1 nan) -> 0, '(1:-0.5:2*4 nan 2:1:-0.5*14) -> 0', '(1:-0.5:2*16 nan 2:1:-0.5*47) -> 0', (nan*4998 1 -0.5) -> 0], right: [(nan), (1 -0.5 nan*257)], digest: 2920-204008-72e415-3fb-7f8fa0}
      float16: {fails: 84, wrong: [(1 nan) -> 0, '(1:-0.5:2*4 nan 2:1:-0.5*14) -> 0', '(1:-0.5:2*16 nan 2:1:-0.5*47) -> 0', (nan*4998 1 -0.5) -> 0], right: [(nan), (1 -0.5 nan*257)], digest: 2901-1c0a14-74c7a6-3fb-ed4a2c}
      float32: {fails: 84, wrong: [(1 nan) -> 0, '(1:-0.5:2*4 nan 2:1:-0.5*14) -> 0', '(1:-0.5:2*16 nan 2:1:-0.5*47) -> 0', (nan*4998 1 -0.5) -> 0], right: [(nan), (1 -0.5 nan*257)], digest: 2953-eea3d4-4634d2-3fb-28d865}

- reason: Integers are summed and multiplied in float32.
  entries:
  - op: matmul
    row: integers.in_range
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 131, wrong: [(2147483647) (1) -> 2147483520, (536870913 0*18) (1*19) -> 536870912, (1073741823 0*258) (1*259) -> 1073741824, (0*4093 16385 -1 -16384) (1*4093 32769 32768 32769) -> 0], right: [(1) (1), (0*64) (1*64) 2147483647], ulps: 131, digest: 965-2e12b9-4fcf97-3fb-7f5758}
      uint32: {fails: 40, wrong: [(1 2147483648) (1*2) -> 2147483648, (1*2 16777216 1) (1*4) -> 16777220, (0*32 1 0*30 1) (1*32 2147483647 1*30 2147483648) -> 0, (0*2048 1 0*2046 1) (1*2048 2147483647 1*2046 2147483648) -> 0], right: [(1) (1), (0*64) (1*64) 4294967295], ulps: 1000000}
  - op: matmul
    row: integers.overflow
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul
    row: integers.overflow
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 287, wrong: [(1 2147483647) (1 2147483647) -> 2147483520, (-2147483648*2) (-2147483648*2) 0 -> 2147483520, (-2147483648*64) (1*64) 3 -> -2147483645, (1*5000) (-2147483648*5000) -1 -> 2147483647], right: [(2147483647*19) (-2147483648*19), '(1:-1*259) (-2147483648*259) -1'], ulps: 1000000, digest: 965-2e12b9-bdad3f-3fb-c8b345}
      uint32: {fails: 120, wrong: [(2711252992 4005738523) (1525023997 2616948885) -> 2147483648, (1031180210 1043885208 2808466653 1944171198) (2069835966 4200546901 1821701997 3151321545) -> 2147483648, (1*9 134217728 1*9) (1*9 67108864 1*9) -> 2147483520, (0*4093 32769 4294967295 4294934528) (1*4093 32769 32768 32769) -> 0], right: [(4294967294) (4294967294), '(1:4294967295*259) (4294967295*259) 0'], ulps: 1000000}
  - op: matmul_integer
    row: integers.in_range
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul_integer
    row: integers.overflow
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: reduce_sum
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 92, wrong: [(2147483647) -> -2147483648, (-1041389587 520152045 -1115752803 102635487) -> -1534354816, (1*9 16777217 1*9) -> 16777224 or 16777232, (0*2048 1073741823 0*2046 -1073741824) -> 0], right: [(1), (1*129 2048 1*129)], ulps: 1000000, digest: 306-45ba0e-a0bc54-3fb-b79587}
      uint32: {fails: 32, wrong: [(3328744104 212920608) -> 3541664768, (0*2 2147483647 2147483648) -> 0, (1073741825 0*63) -> 1073741824, (0*2048 2147483647 0*2046 2147483648) -> 0], right: [(1), (1*129 2048 1*129)], ulps: 1000000, digest: 243-b749c2-35277a-3fb-6f6703}
  - op: reduce_sum
    row: integers.overflow
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 35, wrong: [(2147483647*2) -> -2147483648, (2100162970 737795078) -> -2147483648, (2147483647*64) -> -2147483648, (2147483647*70001) -> 0], right: [(-2147483648*19), (-2147483648*259)], ulps: 1000000, digest: 306-45ba0e-a9ebd8-3fb-eab9c8}
      uint32: {fails: 74, wrong: [(3845547939 1344092297) -> 894672896, (3308838740 4136636677 3126309334 489659205) -> 2471509248, (2147483648 4294967294 3 2147483648) -> 2147483648, (0*2048 1073741825 0*2046 3221225472) -> 0], right: [(4294967294*3), (1*129 4294967039 1*129)], ulps: 1000000, digest: 243-b749c2-1e24c6-3fb-fa82bd}
  - op: vecdot
    row: integers.in_range
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 109, wrong: [(2147483647) (1) -> 2147483520, (1*2 16777217 1) (1*4) -> 16777218, (1 0*63) (1073741823 1*63) -> 1073741824, (0*4093 16385 -1 -16384) (1*4093 32769 32768 32769) -> 0], right: [(1) (1), (1*129 2048 1*129) (1*259)], ulps: 127, digest: 965-911bc9-72a09e-3fb-249e2e}
      uint32: {fails: 41, wrong: [(1 2147483648) (1*2) -> 2147483648, (1*2 16777217 1) (1*4) -> 16777218, (1 0*63) (1073741825 1*63) -> 1073741824, (0*2048 1 0*2046 1) (1*2048 2147483647 1*2046 2147483648) -> 0], right: [(1) (1), (1*129 2048 1*129) (1*259)], ulps: 1000000, digest: 741-9878fe-e62e91-3fb-0a831f}
  - op: vecdot
    row: integers.overflow
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      int32: {fails: 87, wrong: [(1 2147483647) (1 2147483647) -> 2147483520, (1380341009 -1058828891 1406184636 1096833202) (1312569325 740118128 88312605 -1671826399) -> -2147483648, (2147483647*64) (1*64) -> 2147483520, (2147483647*70001) (2147483647*70001) -> 2147483520], right: [(2147483647*19) (-2147483648*19), (1*259) (-2147483648*259)], ulps: 1000000, digest: 965-911bc9-f2e697-3fb-666add}
      uint32: {fails: 105, wrong: [(1847096327 2774332506) (1108957191 4292023545) -> 2147483520, (3899961851 260220231 212189806 3381193662) (1934212115 3037375947 797746477 3975145429) -> 2147483648, (0*16 32769 4294967295 4294934528) (1*16 32769 32768 32769) -> 0, (0*4093 32769 4294967295 4294934528) (1*4093 32769 32768 32769) -> 0], right: [(4294967294) (4294967294), (1*129 4294967295 1*129) (1*129 2049 1*129)], ulps: 1000000, digest: 741-9878fe-d5d7fc-3fb-ec9f1f}

- reason: A literal exponent of 0.5 becomes a square root.
  entries:
  - op: pow
    row: floats.pole
    forms: [literal]
    pins:
      float32: {fails: 1, wrong: [-inf 0.5 -> nan], right: [inf 1.5, -inf 0x3f800001], only: [any, '0.5'], digest: 1875-39c6ad-4f53cd-931-80eb8d}
  - op: pow
    row: floats.zero
    forms: [literal]
    pins:
      float16: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, inf -2], ulps: 0, digest: 1263-16238b-4f53cd-931-899b38}
      float32: {fails: 1, wrong: [-0 0.5 -> -0], right: [0 1.5, -inf 0xbf7fffff], only: [any, '0.5'], ulps: 0, digest: 1875-39c6ad-4f53cd-931-814d66}

- reason: A zero is multiplied by the slope, so it can change its sign or become NaN.
  entries:
  - op: prelu
    row: cast.to_float.zero
    tried: [body]
    pins:
      bfloat16: {fails: 8, wrong: [0 -0 -> -0, 0 -inf -> nan, -0 -0 -> 0, -0 nan -> nan], right: [0 1.5, 0 0.5], digest: 147-cf7554-4e2255-0cd-ebd9a2}
  - op: prelu
    row: floats.not_negative
    tried: [body]
    pins:
      float16: {fails: 8, wrong: [0 -0 -> -0, 0 -inf -> nan, -0 -0 -> 0, -0 nan -> nan], right: [0 1.5, 2.4921875 -4.32421875], only: [0 -0, inf nan -0 -inf], digest: 151-99409e-069bdb-0cd-b52223}
      float32: {fails: 33, wrong: [0 -1 -> -0, 0 nan -> nan, -0 -0 -> 0, 0 0x80000001 -> -0], right: [0 1.5, 0x3f15d9b6 0xbc53780b], only: [0 -0], digest: 839-f4fc72-46eeca-0cd-e61862}

- reason: The zero point is added before rounding, which moves ties.
  op: quantize
  row: to_integer.in_range
  pins:
    float32,float32,int16 -> int16: {fails: 47, wrong: [1.5 inf 3 -> 0, 2.25 -1.5 3 -> 2, 11 0xb9afff50 0 -> 32767, 1 inf -1 -> 0], right: [0 1.5 0, 0x80000001 0x80000001 0], ulps: 65535, digest: 508-15d6c1-accd44-931-9bf2f4}
    float32,float32,int8 -> int8: {fails: 44, wrong: [1.5 inf 3 -> 0, 0x3e7fffff -0.5 3 -> 2, 11 0xbdaf50af 0 -> 127, -131 2 1 -> -64], right: [0 1.5 0, 3 1.5 -66], ulps: 255, digest: 370-04f09a-09b55c-931-a2c120}
    float32,float32,uint16 -> uint16: {fails: 38, wrong: [1.5 inf 3 -> 0, 0x3e7fffff 0.5 3 -> 4, 6.25 -2.5 3 -> 0, 0x00000001 0x80000002 0 -> 65535], right: [0 1.5 0, -0 0x80000001 1], ulps: 65535, digest: 347-611fe9-b6d786-931-1e1537}
    float32,float32,uint8 -> uint8: {fails: 35, wrong: [1.5 inf 3 -> 0, 0.25 0.5 3 -> 4, 6.25 -2.5 3 -> 0, 257 2 1 -> 130], right: [0 1.5 0, 3 1.5 128], ulps: 255, digest: 313-caabbf-433086-931-638dbe}

- reason: With a negative scale, it saturates at the wrong end.
  entries:
  - op: quantize
    row: to_integer.neg_inf
    pins:
      float32,float32,int16 -> int16: {fails: 23, wrong: [1.5 -0 3 -> 32767, 1 -0 32767 -> 32767, 1.5 -0 16 -> 32767, 0x00800000 -0 -1 -> 32767], right: [-inf 1.5 0, 0x80800000 0 -1], ulps: 65535, digest: 508-15d6c1-64fc59-931-c48818}
      float32,float32,int8 -> int8: {fails: 4, wrong: [1.5 -0 3 -> 127, 1.5 0x80000001 3 -> 127, inf -0 3 -> 127, 1.5 0x80300000 3 -> 127], right: [-inf 1.5 0, 0xff000000 0.5 3], ulps: 255, digest: 370-04f09a-7a1fac-931-7f0675}
      float32,float32,uint16 -> uint16: {fails: 5, wrong: [1.5 -0 3 -> 65535, 1.5 0x80000001 3 -> 65535, inf -0 3 -> 65535, 0x00000001 -0 0 -> 65535], right: [-inf 1.5 0, 0x80000001 0 1], ulps: 65535, digest: 347-611fe9-61c652-931-618cc1}
      float32,float32,uint8 -> uint8: {fails: 4, wrong: [1.5 -0 3 -> 255, 1.5 0x80000001 3 -> 255, inf -0 3 -> 255, 1.5 0x80300000 3 -> 255], right: [-inf 1.5 0, 0xff000000 0.5 3], ulps: 255, digest: 313-caabbf-5e06a0-931-583a8e}
  - op: quantize
    row: to_integer.pos_inf
    pins:
      float32,float32,int16 -> int16: {fails: 14, wrong: [-inf -0 3 -> -32768, -1 0x80000001 32767 -> -32768, 0x80000001 -0 -1 -> -32768, 0x80800000 -0 -1 -> -32768], right: [inf 1.5 0, 0x00800000 0 -1], ulps: 65535, digest: 508-15d6c1-8e8c41-931-7d24d1}
      float32,float32,int8 -> int8: {fails: 3, wrong: [-inf -0 3 -> -128, 0xdcf4bb99 0x97b75092 77 -> -128, 0xf2a4d27b 0x8b529b4a 26 -> -128], right: [inf 1.5 0, 1.5 0x00300000 3], ulps: 255, digest: 370-04f09a-57cef2-931-5ddadb}
      float32,float32,uint16 -> uint16: {fails: 4, wrong: [-inf -0 3 -> 0, 0xdcf4bb99 0x97b75092 19876 -> 0, 0xf2a4d27b 0x8b529b4a 6761 -> 0, 0x80000001 -0 0 -> 0], right: [inf 1.5 0, 0x00000001 0 1], ulps: 65535, digest: 347-611fe9-60208c-931-ec9e54}
      float32,float32,uint8 -> uint8: {fails: 3, wrong: [-inf -0 3 -> 0, 0xdcf4bb99 0x97b75092 77 -> 0, 0xf2a4d27b 0x8b529b4a 26 -> 0], right: [inf 1.5 0, 1.5 0x00300000 3], ulps: 255, digest: 313-caabbf-9ce315-931-22f6d3}
  - op: quantize
    row: to_integer.too_high
    pins:
      float32,float32,int16 -> int16: {fails: 6, wrong: [0xd5e34124 0xa02f34a6 4359 -> -32768, -2552430336 0x9b08923d -29531 -> -32768, 0xff7fffff -1 -1 -> -32768, 0x80800000 0x80000001 -1 -> -32768], right: [0x7f7fffff 1.5 3, 0x00800000 0x00000001 -1], ulps: 65535, digest: 508-15d6c1-729ad6-931-4f623e}
      float32,float32,int8 -> int8: {fails: 2, wrong: [0xd5e34124 0xa02f34a6 17 -> -128, -2552430336 0x9b08923d -116 -> -128], right: [0x7f7fffff 1.5 3, 64 1 65], only: [-2552430336 0xd5e34124, 0x9b08923d 0xa02f34a6], ulps: 255, digest: 370-04f09a-e00e7b-931-93e9a5}
      float32,float32,uint16 -> uint16: {fails: 2, wrong: [0xd5e34124 0xa02f34a6 4359 -> 0, -2552430336 0x9b08923d 36005 -> 0], right: [0x7f7fffff 1.5 3, 1 1.5 65535], only: [-2552430336 0xd5e34124], ulps: 65535, digest: 347-611fe9-99acfe-931-f8ff3a}
      float32,float32,uint8 -> uint8: {fails: 2, wrong: [0xd5e34124 0xa02f34a6 17 -> 0, -2552430336 0x9b08923d 140 -> 0], right: [0x7f7fffff 1.5 3, 128 1 129], only: [-2552430336 0xd5e34124], ulps: 255, digest: 313-caabbf-cb31af-931-d432c4}
  - op: quantize
    row: to_integer.too_low
    pins:
      float32,float32,int16 -> int16: {fails: 11, wrong: [0x2b491044 0x94b2b8fd 1298 -> 32767, 0x7f7fffff 0xf4000000 3 -> 32767, 11 0xb9affea0 0 -> 32767, 0x00800000 0x80000001 -1 -> 32767], right: [0xff7fffff 1.5 3, 0x80800000 0x00000001 -1], ulps: 65535, digest: 508-15d6c1-ac7a36-931-6b43ea}
      float32,float32,int8 -> int8: {fails: 7, wrong: [0x2b491044 0x94b2b8fd 5 -> 127, 0x7f7fffff 0xf4000001 3 -> 127, 0x7f7fffff 0xf3ffffff 3 -> 127, 11 0xbdaea2ba 0 -> 127], right: [0xff7fffff 1.5 3, -64.5 1 -65], ulps: 255, digest: 370-04f09a-d77129-931-743be8}
      float32,float32,uint16 -> uint16: {fails: 12, wrong: [0x2b491044 0x94b2b8fd 1298 -> 65535, 0x7f7fffff 0xf4000000 3 -> 65535, 11 -11 0 -> 65535, 0x00000001 0x80000001 0 -> 65535], right: [0xff7fffff 1.5 3, 0x80000001 0x00000001 0], ulps: 65535, digest: 347-611fe9-fb5315-931-f29574}
      float32,float32,uint8 -> uint8: {fails: 9, wrong: [0x2b491044 0x94b2b8fd 5 -> 255, 0x7f7fffff 0xf4000001 3 -> 255, 11 0xc1afffff 0 -> 255, 11 0xc12fffff 0 -> 255], right: [0xff7fffff 1.5 3, 0xbdcccccb 0x3dcccccc 0], ulps: 255, digest: 313-caabbf-3d1edd-931-3d7abe}

- reason: A constant with no elements is refused.
  entries:
  - op: reduce_max
    row: all.empty
    kind: refusal
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [()], digest: 132-05a351-4f53cd-931-d5ce07}
      bool: {fails: 1, wrong: [()], digest: 33-65881b-4f53cd-931-d5ce07}
      float16: {fails: 1, wrong: [()], digest: 174-646a9d-4f53cd-931-d5ce07}
      float32: {fails: 1, wrong: [()], digest: 438-037b37-4f53cd-931-d5ce07}
      int32: {fails: 1, wrong: [()], digest: 252-b8a535-4f53cd-931-d5ce07}
      int8: {fails: 1, wrong: [()], digest: 94-8a201b-4f53cd-931-d5ce07}
      uint32: {fails: 1, wrong: [()], digest: 225-9fdcf2-4f53cd-931-d5ce07}
      uint8: {fails: 1, wrong: [()], digest: 67-717ae1-4f53cd-931-d5ce07}
  - op: reduce_min
    row: all.empty
    kind: refusal
    forms: [constant]
    pins:
      bfloat16: {fails: 1, wrong: [()], digest: 132-05a351-4f53cd-931-d5ce07}
      bool: {fails: 1, wrong: [()], digest: 33-65881b-4f53cd-931-d5ce07}
      float16: {fails: 1, wrong: [()], digest: 174-646a9d-4f53cd-931-d5ce07}
      float32: {fails: 1, wrong: [()], digest: 438-037b37-4f53cd-931-d5ce07}
      int32: {fails: 1, wrong: [()], digest: 252-b8a535-4f53cd-931-d5ce07}
      int8: {fails: 1, wrong: [()], digest: 94-8a201b-4f53cd-931-d5ce07}
      uint32: {fails: 1, wrong: [()], digest: 225-9fdcf2-4f53cd-931-d5ce07}
      uint8: {fails: 1, wrong: [()], digest: 67-717ae1-4f53cd-931-d5ce07}

- reason: With no elements, float32 gives its extreme finite value and uint32 gives int32's.
  entries:
  - op: reduce_max
    row: all.empty
    pins:
      float32: {fails: 1, wrong: [() -> 0xff7fffff], ulps: 1, digest: 438-037b37-ffbf34-931-ffbf34}
      uint32: {fails: 1, wrong: [() -> 2147483648], ulps: 1000000, digest: 225-9fdcf2-48878a-931-48878a}
  - op: reduce_min
    row: all.empty
    pins:
      float32: {fails: 1, wrong: [() -> 0x7f7fffff], ulps: 1, digest: 438-037b37-130253-931-130253}
      uint32: {fails: 1, wrong: [() -> 2147483647], ulps: 1000000, digest: 225-9fdcf2-dc1746-931-dc1746}

- reason: Among NaNs the result can be the fold's start, which is no element. The lengths depend on the processor.
  entries:
  - op: reduce_max
    row: all.nan
    from: [float32]
    flaky: true
  - op: reduce_min
    row: all.nan
    from: [float32]
    flaky: true

- reason: int32 is folded in float32. What its largest value becomes depends on the processor.
  op: reduce_max
  row: all.numbers
  from: [int32]
  flaky: true

- reason: 32-bit integers are folded in float32. A float32 fold starts from the extreme finite value, which hides
    an infinity.
  entries:
  - op: reduce_max
    row: all.numbers
    pins:
      float32: {fails: 14, wrong: [(-0) -> 0, (-inf*3) -> 0xff7fffff, (0x00000001 0) -> 0, (-inf*35) -> 0xff7fffff], right: [(0), (1.5*258 0x7f7fffff)], ulps: 2, digest: 438-037b37-9c0c81-931-e0a842}
      uint32: {fails: 129, wrong: [(4294967295) -> 2147483647, (3*5 4294967295 3*3) -> 3 or 2147483647, (3*8 4294967295 3*9 4294967295) -> 3 or 2147483647, (3*2055 4294967295 3*2054 4294967295) -> 3], right: [(0), (3*258 0)], ulps: 1000000, digest: 225-9fdcf2-b1fb08-931-0495f9}
  - op: reduce_min
    row: all.numbers
    pins:
      float32: {fails: 12, wrong: [(-0) -> 0, (-0*3) -> 0, (0x00000002*2) -> 0, (inf*35) -> 0x7f7fffff], right: [(0), (1.5*258 0x7f7fffff)], ulps: 2, digest: 438-037b37-2f8d4f-931-7b8a5e}
      int32: {fails: 5, wrong: [(2147483647) -> -2147483648, (2147483647*3) -> 2147483520 or -2147483648, (2147483646 2147483647) -> 2147483520 or -2147483648, (2147483647*2) -> 2147483520 or -2147483648], right: [(0), (3*258 2147483647)], ulps: 1000000, digest: 252-b8a535-1cf429-931-7f6ecc}
      uint32: {fails: 129, wrong: [(4294967295) -> 2147483647, (3*5 4294967295 3*3) -> 4294967295, (3*8 4294967295 3*9 4294967295) -> 4294967295, (3*2055 4294967295 3*2054 4294967295) -> 4294967295], right: [(0), (3*258 0)], ulps: 1000000, digest: 225-9fdcf2-fb184c-931-7b3153}

- reason: Constant folding refuses a zero divisor, and a quotient that overflows.
  entries:
  - op: remainder
    row: integers.by_zero
    kind: refusal
    forms: [constant]
    pins:
      int16: {fails: 14, wrong: [3 0, 32767 0, -2 0, -19 0], digest: 72-ce51ca-4f53cd-931-93a98d}
      int32: {fails: 16, wrong: [3 0, -3 0, 2147483647 0, -491 0], digest: 322-0f2ac6-4f53cd-931-fec603}
      int8: {fails: 14, wrong: [3 0, 127 0, -6 0, -125 0], digest: 98-9c7649-4f53cd-931-c17a23}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 31-62bfcb-4f53cd-931-d0213d}
      uint32: {fails: 11, wrong: [3 0, 32 0, 0 0, 61 0], digest: 156-a2901c-4f53cd-931-85dcdf}
      uint8: {fails: 7, wrong: [3 0, 255 0, 6 0, 253 0], digest: 37-286079-4f53cd-931-ad4c6f}
  - op: trunc_divide
    row: integers.by_zero
    kind: refusal
    forms: [constant]
    pins:
      int16: {fails: 14, wrong: [3 0, 32767 0, -2 0, -19 0], digest: 77-0851ad-4f53cd-931-93a98d}
      int32: {fails: 16, wrong: [3 0, -3 0, 2147483647 0, -491 0], digest: 324-db11ce-4f53cd-931-fec603}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 33-eb18ce-4f53cd-931-d0213d}
      uint32: {fails: 11, wrong: [3 0, 32 0, 0 0, 61 0], digest: 157-7144e3-4f53cd-931-85dcdf}
  - op: trunc_divide
    row: integers.overflow
    kind: refusal
    forms: [constant]
    pins:
      int32: {fails: 1, wrong: [-2147483648 -1], digest: 324-db11ce-4f53cd-931-a9d6cc}

- reason: gamma is rounded to bfloat16, so a result just past the limit stays finite.
  op: selu
  row: floats.overflow
  tried: [body]
  pins:
    bfloat16 alpha=1.6732632 gamma=1.050701: {fails: 1, wrong: [0x7f74 -> 0x7f7f], right: ['0x7f7e', '0x7f7f'], ulps: 1, digest: 1621-257c6d-e24e95-0cd-e24e95}
    bfloat16 alpha=2.0 gamma=1.050701: {fails: 1, wrong: [0x7f74 -> 0x7f7f], right: ['0x7f7f', '0x7f7e'], ulps: 1, digest: 61-7e4c4e-e24e95-0cd-e24e95}

- reason: The threshold is rounded to float16 before the comparison.
  op: shrink
  row: floats.exact
  tried: [body, alone, tail]
  pins:
    float16 bias=0.0 lambd=0.3: {fails: 2, wrong: [0xb4cd -> -0, 0x34cd -> 0], right: ['-65504', '0xbc01'], ulps: 13517, digest: 18-a70cd5-d6f088-593-113934}
    float16 bias=0.5 lambd=0.3: {fails: 2, wrong: [0xb4cd -> 0, 0x34cd -> 0], right: ['0x3801', '0xbe01'], ulps: 12902, digest: 19-87f857-4184da-593-c10eb3}

- reason: It multiplies by a mask of 0 or 1, so a negative input gives -0, and an infinite one can give NaN.
  entries:
  - op: shrink
    row: floats.exact_zero
    tried: [body, alone, tail]
    pins:
      float16 bias=0.0 lambd=0.0: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 17-f46783-c1cd71-593-c1cd71}
      float16 bias=0.0 lambd=0.3: {fails: 3, wrong: [-0 -> -0, 0xb4cc -> -0, 0xae66 -> -0], right: ['0', '0x2e66'], ulps: 0, digest: 18-a70cd5-85c8aa-593-8311e5}
      float16 bias=0.0 lambd=0.5: {fails: 18, wrong: [-0 -> -0, 0xb7ff -> -0, 0xb103 -> -0, 0xb701 -> -0], right: ['0', '0x37c9'], ulps: 0, digest: 139-33a7b0-387fc1-593-39bcd1}
      float32 bias=0.0 lambd=0.0: {fails: 1, wrong: [-0 -> -0], right: ['0'], ulps: 0, digest: 144-1b13f0-fb56e9-593-fb56e9}
      float32 bias=0.0 lambd=0.3: {fails: 16, wrong: [-0 -> -0, 0xbe999999 -> -0, 0xbe0cef82 -> -0, 0xbdcccccd -> -0], right: ['0', '0x3e8d06ab'], ulps: 0, digest: 148-3a8124-b4e5fc-593-9d4743}
      float32 bias=0.0 lambd=0.5: {fails: 86, wrong: [-0 -> -0, 0x96c99f3e -> -0, 0xb2f0a53e -> -0, 0xbefa5711 -> -0], right: ['0', '0x3ef2de77'], ulps: 0, digest: 463-ceaf7c-a18e22-593-f05de9}
  - op: shrink
    row: floats.inf
    tried: [body, alone, tail]
    pins:
      float16 bias=0.0 lambd=0.0: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 17-f46783-5e3bdd-593-5e3bdd}
      float16 bias=0.0 lambd=0.3: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 18-a70cd5-5e3bdd-593-5e3bdd}
      float16 bias=0.0 lambd=0.5: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 139-33a7b0-5e3bdd-593-5e3bdd}
      float16 bias=0.5 lambd=0.0: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 19-931827-5e3bdd-593-5e3bdd}
      float16 bias=0.5 lambd=0.3: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 19-87f857-5e3bdd-593-5e3bdd}
      float16 bias=0.5 lambd=0.5: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 17-c45870-5e3bdd-593-5e3bdd}
      float32 bias=0.0 lambd=0.0: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 144-1b13f0-da9ddb-593-da9ddb}
      float32 bias=0.0 lambd=0.3: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 148-3a8124-da9ddb-593-da9ddb}
      float32 bias=0.0 lambd=0.5: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 463-ceaf7c-da9ddb-593-da9ddb}
      float32 bias=0.5 lambd=0.0: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 151-c150d0-da9ddb-593-da9ddb}
      float32 bias=0.5 lambd=0.3: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 157-3a5d45-da9ddb-593-da9ddb}
      float32 bias=0.5 lambd=0.5: {fails: 2, wrong: [inf -> nan, -inf -> nan], digest: 151-8ccba4-da9ddb-593-da9ddb}
  - op: thresholded_relu
    row: floats.neg_inf
    tried: [body, alone, tail]
    pins:
      bfloat16 alpha=-2.0: {fails: 1, wrong: [-inf -> nan], digest: 15-0e271e-6a7ac3-593-6a7ac3}
      bfloat16 alpha=0.0: {fails: 1, wrong: [-inf -> nan], digest: 13-17165b-6a7ac3-593-6a7ac3}
      bfloat16 alpha=0.3: {fails: 1, wrong: [-inf -> nan], digest: 16-ba8618-6a7ac3-593-6a7ac3}
      bfloat16 alpha=1.0: {fails: 1, wrong: [-inf -> nan], digest: 137-ac7774-6a7ac3-593-6a7ac3}
      float16 alpha=-2.0: {fails: 1, wrong: [-inf -> nan], digest: 15-3596b4-81f441-593-81f441}
      float16 alpha=0.0: {fails: 1, wrong: [-inf -> nan], digest: 13-bc7f8a-81f441-593-81f441}
      float16 alpha=0.3: {fails: 1, wrong: [-inf -> nan], digest: 16-b2baf0-81f441-593-81f441}
      float16 alpha=1.0: {fails: 1, wrong: [-inf -> nan], digest: 138-bf8a1c-81f441-593-81f441}
      float32 alpha=-2.0: {fails: 1, wrong: [-inf -> nan], digest: 145-acb3a4-30ff78-593-30ff78}
      float32 alpha=0.0: {fails: 1, wrong: [-inf -> nan], digest: 143-6c8472-30ff78-593-30ff78}
      float32 alpha=0.3: {fails: 1, wrong: [-inf -> nan], digest: 151-93e302-30ff78-593-30ff78}
      float32 alpha=1.0: {fails: 1, wrong: [-inf -> nan], digest: 462-d51517-30ff78-593-30ff78}
  - op: thresholded_relu
    row: floats.not_above
    tried: [body, alone, tail]
    pins:
      bfloat16 alpha=-2.0: {fails: 5, wrong: [0xff7f -> -0, -2 -> -0, -2.015625 -> -0, -3 -> -0], ulps: 0, digest: 15-0e271e-8de850-593-adf5ce}
      bfloat16 alpha=0.0: {fails: 5, wrong: [-0 -> -0, 0xff7f -> -0, 0x8001 -> -0, -1.0078125 -> -0], right: ['0'], ulps: 0, digest: 13-17165b-b4723e-593-0e375a}
      bfloat16 alpha=0.3: {fails: 6, wrong: [-0 -> -0, 0xff7f -> -0, -0.7109375 -> -0, -0.91015625 -> -0], right: ['0', '0.099609375'], ulps: 0, digest: 16-ba8618-e605c4-593-67cb28}
      bfloat16 alpha=1.0: {fails: 66, wrong: [-0 -> -0, 0xfe81 -> -0, -2.71875 -> -0, -124.5 -> -0], right: ['0', '0.86328125'], ulps: 0, digest: 137-ac7774-dbff8a-593-e56c67}
      float16 alpha=-2.0: {fails: 5, wrong: [-65504 -> -0, -2 -> -0, -2.001953125 -> -0, -3 -> -0], ulps: 0, digest: 15-3596b4-fd1c22-593-8c013b}
      float16 alpha=0.0: {fails: 5, wrong: [-0 -> -0, -65504 -> -0, 0x8001 -> -0, 0xbc01 -> -0], right: ['0'], ulps: 0, digest: 13-bc7f8a-58b852-593-e94400}
      float16 alpha=0.3: {fails: 6, wrong: [-0 -> -0, -65504 -> -0, -0.701171875 -> -0, 0xbb36 -> -0], right: ['0', '0x2e66'], ulps: 0, digest: 16-b2baf0-783bc3-593-de2a38}
      float16 alpha=1.0: {fails: 66, wrong: [-0 -> -0, -16400 -> -0, -2.90234375 -> -0, -125.5625 -> -0], right: ['0', '0x3b1f'], ulps: 0, digest: 138-bf8a1c-6053d0-593-8eaa4b}
      float32 alpha=-2.0: {fails: 39, wrong: [0xff7ffffe -> -0, 0xc0400001 -> -0, 0xc145d6de -> -0, 0xc2f8edd9 -> -0], ulps: 0, digest: 145-acb3a4-a2f9c4-593-b70b52}
      float32 alpha=0.0: {fails: 66, wrong: [-0 -> -0, 0xfe800001 -> -0, 0xc026f2ce -> -0, 0xc2f8edd9 -> -0], right: ['0'], ulps: 0, digest: 143-6c8472-96f682-593-b2456e}
      float32 alpha=0.3: {fails: 69, wrong: [-0 -> -0, 0xbf333336 -> -0, 0xc01313a8 -> -0, 0xc2f8edd9 -> -0], right: ['0', '0x3e8d06ab'], ulps: 0, digest: 151-93e302-fa74f9-593-61ca4a}
      float32 alpha=1.0: {fails: 228, wrong: [-0 -> -0, 0xafc56a51 -> -0, 0xc1b332b2 -> -0, 0xfed3a261 -> -0], right: ['0', '0x3f755166'], ulps: 0, digest: 462-d51517-621e0f-593-efa5e3}

- reason: float16 is computed in float32 and rounded again, which misses a value next to a tie.
  op: sin
  row: floats.inexact
  pins:
    float16: {fails: 1, wrong: [0xb2b3 -> 0xb2a6], right: ['1', '-32544'], only: ['0xb2b3'], ulps: 1, digest: 1626-56d3e1-52ef56-931-52ef56}

- reason: 0 - x becomes a negation, so 0 - 0 is -0.
  entries:
  - op: subtract
    row: cast.to_float.zero
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [0 0 -> -0], right: [0 -0, 0x8001 0x8001], ulps: 0, digest: 166-cca89a-4f53cd-931-200600}
  - op: subtract
    row: floats.exact_zero
    forms: [literal]
    pins:
      float16: {fails: 1, wrong: [0 0 -> -0], right: [0 -0, 0x8001 0x8001], only: ['0'], ulps: 0, digest: 178-445baf-4f53cd-931-200600}
      float32: {fails: 1, wrong: [0 0 -> -0], right: [1 1, 0xc0e00001 0xc0e00001], only: ['0', '0'], ulps: 0, digest: 869-2765df-4f53cd-931-897848}

- reason: -1 minus -128 gives 126, as if -128 were first negated with saturation.
  op: subtract
  row: integers.in_range
  pins:
    int8: {fails: 3, wrong: [-1 -128 -> 126, -128 -128 -> -1, -127 -128 -> 0], right: [0 3, 1 6], only: [-128 -127 -1, '-128'], ulps: 1, digest: 76-f835e8-a1dcb5-931-92df8d}

- reason: The threshold is rounded to float16 before the comparison.
  op: thresholded_relu
  row: floats.above
  tried: [body, alone, tail]
  pins:
    bfloat16 alpha=0.3: {fails: 1, wrong: [0.30078125 -> 0], right: ['0x7f7f', '1.3046875'], ulps: 16026, digest: 16-ba8618-dcacee-593-dcacee}
    float16 alpha=0.3: {fails: 1, wrong: [0x34cd -> 0], right: ['65504', '1.30078125'], ulps: 13517, digest: 16-b2baf0-ec9906-593-ec9906}

- reason: Constant folding rounds the quotient of bytes to nearest.
  op: trunc_divide
  row: integers.in_range
  forms: [constant]
  pins:
    int8: {fails: 14, wrong: [-128 3 -> -43, 114 23 -> 5, 8 -3 -> -3, -125 127 -> -1], right: [0 3, 10 -124], ulps: 1, digest: 95-eeb041-4f53cd-931-a24599}
    uint8: {fails: 6, wrong: [8 3 -> 3, 61 94 -> 1, 217 33 -> 7, 229 46 -> 5], right: [0 3, 0 1], ulps: 1, digest: 40-a8ba63-4f53cd-931-700fe8}
