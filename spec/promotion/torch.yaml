# yaml-language-server: $schema=../../schema/promotion.schema.json
format: 1
about: PyTorch 2.13.0, for tensors with at least one dimension and the default dtype float32.

grids:
  - columns:  [bool,  int8,  int16, int32, int64, uint8, uint16, uint32, uint64]
    rows:
      bool:   [bool,  int8,  int16, int32, int64, uint8, error,  error,  error]
      int8:   [int8,  int8,  int16, int32, int64, int16, error,  error,  error]
      int16:  [int16, int16, int16, int32, int64, int16, error,  error,  error]
      int32:  [int32, int32, int32, int32, int64, int32, error,  error,  error]
      int64:  [int64, int64, int64, int64, int64, int64, error,  error,  error]
      uint8:  [uint8, int16, int16, int32, int64, uint8, error,  error,  error]
      uint16: [error, error, error, error, error, error, uint16, error,  error]
      uint32: [error, error, error, error, error, error, error,  uint32, error]
      uint64: [error, error, error, error, error, error, error,  error,  uint64]

  - columns:    [float16, bfloat16, float32, float64]
    rows:
      bool:     [float16, bfloat16, float32, float64]
      integer:  [float16, bfloat16, float32, float64]
      float16:  [float16, float32,  float32, float64]
      bfloat16: [float32, bfloat16, float32, float64]
      float32:  [float32, float32,  float32, float64]
      float64:  [float64, float64,  float64, float64]

  - columns:  [any]
    rows:
      float8: [error]

  - columns:        [python_bool, python_int, python_float]
    rows:
      bool:         [row,         int64,      float32]
      integer:      [row,         row,        float32]
      float:        [row,         row,        row]
      python_bool:  [bool,        int64,      float32]
      python_int:   [int64,       int64,      float32]
      python_float: [float32,     float32,    float32]

numbers:
  - {ops: [clip],       to: any,     read_int_as: [int64, uint64], out_of_range: error}
  - {ops: [pow, where], to: integer, read_int_as: [int64, uint64], out_of_range: error}
  - {ops: [where],      to: float32, read_int_as: [int64, uint64], out_of_range: error}
  - {to: any, read_int_as: [int64, uint64], out_of_range: convert}

float_ops:
  - ops: [gelu, leaky_relu, softplus, silu, elu, celu, selu, mish, log_sigmoid, hard_sigmoid, hard_swish, shrink,
      hypot, logaddexp, nextafter, frexp]
    to: {any: error}
  - ops: [softsign]
    to: {bool: error, uint16: error, uint32: error, uint64: error, any: float32}  # abs takes none of these
  - ops: [thresholded_relu]  # it stays an integer op
    to: {any: error}
  - to: {any: float32}
