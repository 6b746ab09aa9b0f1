# yaml-language-server: $schema=../../schema/promotion.schema.json
format: 1
about: >-
  The Python array API standard. It leaves a mix of kinds, and a Python int out of range, unspecified;
  here they are refused.

groups:
  ints: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]

grids:
  - columns:  [int8,  int16, int32, int64, uint8,  uint16, uint32, uint64]
    rows:
      int8:   [int8,  int16, int32, int64, int16,  int32,  int64,  error]
      int16:  [int16, int16, int32, int64, int16,  int32,  int64,  error]
      int32:  [int32, int32, int32, int64, int32,  int32,  int64,  error]
      int64:  [int64, int64, int64, int64, int64,  int64,  int64,  error]
      uint8:  [int16, int16, int32, int64, uint8,  uint16, uint32, uint64]
      uint16: [int32, int32, int32, int64, uint16, uint16, uint32, uint64]
      uint32: [int64, int64, int64, int64, uint32, uint32, uint32, uint64]
      uint64: [error, error, error, error, uint64, uint64, uint64, uint64]

  - columns:   [bool,  float32, float64, python_bool, python_int, python_float]
    rows:
      bool:    [bool,  error,   error,   row,         error,      error]
      ints:    [error, error,   error,   error,       row,        error]
      float32: [error, float32, float64, error,       row,        row]
      float64: [error, float64, float64, error,       row,        row]

  - columns:        [python_bool, python_int, python_float]
    rows:
      python_bool:  [error,       error,      error]
      python_int:   [error,       error,      error]
      python_float: [error,       error,      error]

numbers:
  - {to: float, read_int_as: [float64],       out_of_range: convert}
  - {to: any,   read_int_as: [int64, uint64], out_of_range: error}
