# yaml-language-server: $schema=../schema/dtypes.schema.json
format: 1

dtypes:
  bool: {kind: bool, aliases: {onnx: BOOL, torch: bool, mlir: i1}}

  int2:   {kind: int, bits: 2,  aliases: {onnx: INT2, mlir: i2}}
  int4:   {kind: int, bits: 4,  aliases: {onnx: INT4, mlir: i4}}
  int8:   {kind: int, bits: 8,  aliases: {onnx: INT8, torch: int8, mlir: i8}}
  int16:  {kind: int, bits: 16, aliases: {onnx: INT16, torch: int16, mlir: i16}}
  int32:  {kind: int, bits: 32, aliases: {onnx: INT32, torch: int32, mlir: i32}}
  int64:  {kind: int, bits: 64, aliases: {onnx: INT64, torch: int64, mlir: i64}}
  uint2:  {kind: int, bits: 2,  signed: false, aliases: {onnx: UINT2, mlir: ui2}}
  uint4:  {kind: int, bits: 4,  signed: false, aliases: {onnx: UINT4, mlir: ui4}}
  uint8:  {kind: int, bits: 8,  signed: false, aliases: {onnx: UINT8, torch: uint8, mlir: ui8}}
  uint16: {kind: int, bits: 16, signed: false, aliases: {onnx: UINT16, torch: uint16, mlir: ui16}}
  uint32: {kind: int, bits: 32, signed: false, aliases: {onnx: UINT32, torch: uint32, mlir: ui32}}
  uint64: {kind: int, bits: 64, signed: false, aliases: {onnx: UINT64, torch: uint64, mlir: ui64}}

  float64:
    about: IEEE 754 binary64.
    kind: float
    bits: 64
    exponent: 11
    bias: 1023
    nan: ieee
    aliases: {onnx: DOUBLE, torch: float64, mlir: f64}

  float32:
    about: IEEE 754 binary32.
    kind: float
    bits: 32
    exponent: 8
    bias: 127
    nan: ieee
    aliases: {onnx: FLOAT, torch: float32, mlir: f32}

  tf32:
    about: float32's range with float16's precision. It travels in float32 arrays.
    kind: float
    bits: 19
    exponent: 8
    bias: 127
    nan: ieee
    carrier: float32
    aliases: {mlir: tf32}

  float16:
    about: IEEE 754 binary16.
    kind: float
    bits: 16
    exponent: 5
    bias: 15
    nan: ieee
    aliases: {onnx: FLOAT16, torch: float16, mlir: f16}

  bfloat16:
    about: The high half of a float32.
    kind: float
    bits: 16
    exponent: 8
    bias: 127
    nan: ieee
    aliases: {onnx: BFLOAT16, torch: bfloat16, mlir: bf16}

  float8_e3m4:
    about: An IEEE-style layout that trades range for precision.
    kind: float
    bits: 8
    exponent: 3
    bias: 3
    nan: ieee
    aliases: {mlir: f8E3M4}

  float8_e4m3:
    about: An IEEE-style layout. OCP's E4M3 is not this but float8_e4m3fn.
    kind: float
    bits: 8
    exponent: 4
    bias: 7
    nan: ieee
    aliases: {mlir: f8E4M3}

  float8_e4m3fn:
    about: OCP's E4M3. Giving up infinity extends the range to 448.
    kind: float
    bits: 8
    exponent: 4
    bias: 7
    nan: all_ones
    aliases: {onnx: FLOAT8E4M3FN, torch: float8_e4m3fn, mlir: f8E4M3FN}

  float8_e4m3fnuz:
    about: Finite, with one zero and one NaN.
    kind: float
    bits: 8
    exponent: 4
    bias: 8
    nan: negative_zero
    aliases: {onnx: FLOAT8E4M3FNUZ, torch: float8_e4m3fnuz, mlir: f8E4M3FNUZ}

  float8_e4m3b11fnuz:
    about: As float8_e4m3fnuz, shifted toward small numbers.
    kind: float
    bits: 8
    exponent: 4
    bias: 11
    nan: negative_zero
    aliases: {mlir: f8E4M3B11FNUZ}

  float8_e5m2:
    about: OCP's E5M2, the high half of a float16.
    kind: float
    bits: 8
    exponent: 5
    bias: 15
    nan: ieee
    aliases: {onnx: FLOAT8E5M2, torch: float8_e5m2, mlir: f8E5M2}

  float8_e5m2fnuz:
    about: Finite, with one zero and one NaN.
    kind: float
    bits: 8
    exponent: 5
    bias: 16
    nan: negative_zero
    aliases: {onnx: FLOAT8E5M2FNUZ, torch: float8_e5m2fnuz, mlir: f8E5M2FNUZ}

  float8_e5m3fnu:
    about: An unsigned format for scales.
    kind: float
    bits: 8
    exponent: 5
    bias: 15
    nan: all_ones
    signed: false
    aliases: {mlir: f8E5M3FNU}

  float8_e8m0fnu:
    about: The scale of OCP's MX formats. It holds powers of two and NaN, and no zero.
    kind: float
    bits: 8
    exponent: 8
    bias: 127
    nan: all_ones
    signed: false
    zero: false
    aliases: {onnx: FLOAT8E8M0, torch: float8_e8m0fnu, mlir: f8E8M0FNU}

  float6_e2m3fn:
    about: An element of MXFP6. Every code is a number.
    kind: float
    bits: 6
    exponent: 2
    bias: 1
    nan: none
    aliases: {onnx: FLOAT6E2M3, mlir: f6E2M3FN}

  float6_e3m2fn:
    about: An element of MXFP6. Every code is a number.
    kind: float
    bits: 6
    exponent: 3
    bias: 3
    nan: none
    aliases: {onnx: FLOAT6E3M2, mlir: f6E3M2FN}

  float4_e2m1fn:
    about: The element of MXFP4 and NVFP4. Every code is a number.
    kind: float
    bits: 4
    exponent: 2
    bias: 1
    nan: none
    aliases: {onnx: FLOAT4E2M1, mlir: f4E2M1FN}

  nf4:
    about: QLoRA's NormalFloat. Its values are quantiles of a normal distribution, each a float32.
    origin: shipped
    kind: list
    values:
      [-1, -0.6961928009986877, -0.5250730514526367, -0.39491748809814453, -0.28444138169288635, -0.18477343022823334,
       -0.09105003625154495, 0, 0.07958029955625534, 0.16093020141124725, 0.24611230194568634, 0.33791524171829224,
       0.44070982933044434, 0.5626170039176941, 0.7229568362236023, 1]

# More groups follow from the parameters: float, integer, float8, with_inf, fnuz and so on.
groups:
  numeric: [integer, float]
  basic_float: [float16, bfloat16, float32, float64]
