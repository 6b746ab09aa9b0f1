# yaml-language-server: $schema=../../schema/promotion.schema.json
format: 1
about: JAX 0.10.2, with 64-bit types enabled.

groups:
  sub_byte: [int2, int4, uint2, uint4]
  whole_bytes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  small_float: [float8 not float8_e5m3fnu, float6, float4]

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

  - columns:       [float16, bfloat16, float32, float64, small_float]
    rows:
      bool:        [float16, bfloat16, float32, float64, column]
      whole_bytes: [float16, bfloat16, float32, float64, column]
      float16:     [float16, float32,  float32, float64, error]
      bfloat16:    [float32, bfloat16, float32, float64, error]
      float32:     [float32, float32,  float32, float64, error]
      float64:     [float64, float64,  float64, float64, error]
      small_float: [error,   error,    error,   error,   error]

  - columns:    [bool, numeric]
    rows:
      sub_byte: [row,  error]

  - columns:        [python_bool, python_int, python_float]
    rows:
      bool:         [row,         int64,      float64]
      sub_byte:     [row,         row,        error]
      whole_bytes:  [row,         row,        float64]
      basic_float:  [row,         row,        row]
      small_float:  [row,         row,        row]
      python_bool:  [bool,        int64,      float64]
      python_int:   [int64,       int64,      float64]
      python_float: [float64,     float64,    float64]

numbers:
  - {to: any, read_int_as: [int64], out_of_range: convert}

float_ops:
  - ops: [erf, erfc, rsqrt, sigmoid, silu]
    to: {any: error}
  - ops: [leaky_relu, elu, celu, selu, hard_sigmoid, hard_swish]
    to: {sub_byte: error, any: float64}
  - ops: [softplus]
    to: {int2: error, uint2: error, bool: float64, int64: float64, uint64: float64, any: float32}
  - ops: [log_sigmoid]
    to: {int2: error, uint2: error, bool: error, int64: float64, uint64: float64, any: float32}
  - ops: [mish]
    to: {sub_byte: error, bool: float64, int64: float64, uint64: float64, any: float32}
  - ops: [softsign]
    to: {uint4: float32, sub_byte: error, bool: float64, int64: float64, uint64: float64, any: float32}
  - to: {int2: error, uint2: error, int64: float64, uint64: float64, any: float32}
