# yaml-language-server: $schema=../../schema/promotion.schema.json
format: 1
about: NumPy 2.4.6, with ml_dtypes 0.7.0 for the narrow formats.

groups:
  sub_byte: [int2, int4, uint2, uint4]
  eight_bit:
    [float8_e3m4, float8_e4m3, float8_e4m3fn, float8_e4m3fnuz, float8_e4m3b11fnuz, float8_e5m2,
     float8_e5m2fnuz, float8_e5m3fnu, float8_e8m0fnu]

grids:
  - columns:  [bool,   int8,    int16,   int32,   int64,   uint8,  uint16, uint32, uint64]
    rows:
      bool:   [bool,   int8,    int16,   int32,   int64,   uint8,  uint16, uint32, uint64]
      int8:   [int8,   int8,    int16,   int32,   int64,   int16,  int32,  int64,  float64]
      int16:  [int16,  int16,   int16,   int32,   int64,   int16,  int32,  int64,  float64]
      int32:  [int32,  int32,   int32,   int32,   int64,   int32,  int32,  int64,  float64]
      int64:  [int64,  int64,   int64,   int64,   int64,   int64,  int64,  int64,  float64]
      uint8:  [uint8,  int16,   int16,   int32,   int64,   uint8,  uint16, uint32, uint64]
      uint16: [uint16, int32,   int32,   int32,   int64,   uint16, uint16, uint32, uint64]
      uint32: [uint32, int64,   int64,   int64,   int64,   uint32, uint32, uint32, uint64]
      uint64: [uint64, float64, float64, float64, float64, uint64, uint64, uint64, uint64]
      int2:   [int2,   int8,    int16,   int32,   int64,   int16,  int32,  int64,  float64]
      int4:   [int4,   int8,    int16,   int32,   int64,   int16,  int32,  int64,  float64]
      uint2:  [uint2,  int8,    int16,   int32,   int64,   uint8,  uint16, uint32, uint64]
      uint4:  [uint4,  int8,    int16,   int32,   int64,   uint8,  uint16, uint32, uint64]

  - columns:              [float16, bfloat16, float32, float64]
    rows:
      bool:               [float16, bfloat16, float32, float64]
      int8:               [float16, bfloat16, float32, float64]
      int16:              [float32, float32,  float32, float64]
      int32:              [float64, float64,  float64, float64]
      int64:              [float64, float64,  float64, float64]
      uint8:              [float16, bfloat16, float32, float64]
      uint16:             [float32, float32,  float32, float64]
      uint32:             [float64, float64,  float64, float64]
      uint64:             [float64, float64,  float64, float64]
      int2:               [float16, bfloat16, float32, float64]
      int4:               [float16, bfloat16, float32, float64]
      uint2:              [float16, bfloat16, float32, float64]
      uint4:              [float16, bfloat16, float32, float64]
      float16:            [float16, float32,  float32, float64]
      bfloat16:           [float32, bfloat16, float32, float64]
      float32:            [float32, float32,  float32, float64]
      float64:            [float64, float64,  float64, float64]
      float8_e3m4:        [float32, bfloat16, float32, float64]
      float8_e4m3:        [float32, bfloat16, float32, float64]
      float8_e4m3fn:      [float32, bfloat16, float32, float64]
      float8_e4m3fnuz:    [float32, bfloat16, float32, float64]
      float8_e4m3b11fnuz: [float32, bfloat16, float32, float64]
      float8_e5m2:        [float32, bfloat16, float32, float64]
      float8_e5m2fnuz:    [float32, bfloat16, float32, float64]
      float8_e5m3fnu:     [float32, bfloat16, float32, float64]
      float8_e8m0fnu:     [float32, bfloat16, float32, float64]
      float6_e2m3fn:      [float32, bfloat16, float32, float64]
      float6_e3m2fn:      [float32, bfloat16, float32, float64]
      float4_e2m1fn:      [float32, bfloat16, float32, float64]

  - columns:              [bool, int8, int16,   int32,   int64,   uint8, uint16,  uint32,  uint64]
    rows:
      float8_e3m4:        [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e4m3:        [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e4m3fn:      [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e4m3fnuz:    [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e4m3b11fnuz: [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e5m2:        [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e5m2fnuz:    [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e5m3fnu:     [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float8_e8m0fnu:     [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float6_e2m3fn:      [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float6_e3m2fn:      [row,  row,  float32, float64, float64, row,   float32, float64, float64]
      float4_e2m1fn:      [row,  row,  float32, float64, float64, row,   float32, float64, float64]

  - columns:              [int2,    int4,    uint2,   uint4]
    rows:
      int2:               [row,     int8,    int8,    int8]
      int4:               [int8,    row,     int8,    int8]
      uint2:              [int8,    int8,    row,     uint8]
      uint4:              [int8,    int8,    uint8,   row]
      float8_e3m4:        [row,     row,     row,     row]
      float8_e4m3:        [row,     row,     row,     row]
      float8_e4m3fn:      [row,     row,     row,     row]
      float8_e4m3fnuz:    [row,     row,     row,     row]
      float8_e4m3b11fnuz: [row,     row,     row,     row]
      float8_e5m2:        [row,     row,     row,     float32]
      float8_e5m2fnuz:    [row,     row,     row,     float32]
      float8_e5m3fnu:     [float32, float32, row,     row]
      float8_e8m0fnu:     [float32, float32, float32, float32]
      float6_e2m3fn:      [row,     float32, row,     float32]
      float6_e3m2fn:      [row,     row,     row,     float32]
      float4_e2m1fn:      [row,     float32, row,     float32]

  - columns:              [float6_e2m3fn, float6_e3m2fn, float4_e2m1fn]
    rows:
      float8_e3m4:        [row,           float32,       row]
      float8_e4m3:        [row,           row,           row]
      float8_e4m3fn:      [row,           row,           row]
      float8_e4m3fnuz:    [row,           row,           row]
      float8_e4m3b11fnuz: [row,           row,           row]
      float8_e5m2:        [float32,       row,           row]
      float8_e5m2fnuz:    [float32,       row,           row]
      float8_e5m3fnu:     [float32,       float32,       float32]
      float8_e8m0fnu:     [float32,       float32,       float32]
      float6_e2m3fn:      [row,           float32,       row]
      float6_e3m2fn:      [float32,       row,           row]
      float4_e2m1fn:      [column,        column,        row]

  - columns:     [eight_bit]
    rows:
      eight_bit: [float32]

  - columns:                [python_bool, python_int, python_float]
    rows:
      bool:                 [row,         int64,      float64]
      sub_byte:             [row,         row,        float16]
      integer not sub_byte: [row,         row,        float64]
      float:                [row,         row,        row]
      python_bool:          [bool,        int64,      float64]
      python_int:           [int64,       int64,      float64]
      python_float:         [float64,     float64,    float64]

numbers:
  - {ops: [where], to: integer, read_int_as: [int64, uint64], out_of_range: convert}
  - {to: float, read_int_as: [float64],       out_of_range: convert}
  - {to: any,   read_int_as: [int64, uint64], out_of_range: error}

float_ops:
  - ops: [divide]
    to: {any: float64}
  - ops: [reciprocal]  # it stays an integer op
    to: {any: error}
  - each: not sub_byte
    to: {int16: float32, uint16: float32, narrow: float16, any: float64}
