# yaml-language-server: $schema=../../schema/promotion.schema.json
format: 1
about: >-
  Promotion never changes an array's values, so a result is still rounded only once. Two dtypes meet in one
  that holds both, and are refused if there is none.

grids:
  - columns: [bool,   int8,  int16, int32, int64, uint8,  uint16, uint32, uint64]
    rows:
      bool:   [bool,   int8,  int16, int32, int64, uint8,  uint16, uint32, uint64]
      int8:   [int8,   int8,  int16, int32, int64, int16,  int32,  int64,  error]
      int16:  [int16,  int16, int16, int32, int64, int16,  int32,  int64,  error]
      int32:  [int32,  int32, int32, int32, int64, int32,  int32,  int64,  error]
      int64:  [int64,  int64, int64, int64, int64, int64,  int64,  int64,  error]
      uint8:  [uint8,  int16, int16, int32, int64, uint8,  uint16, uint32, uint64]
      uint16: [uint16, int32, int32, int32, int64, uint16, uint16, uint32, uint64]
      uint32: [uint32, int64, int64, int64, int64, uint32, uint32, uint32, uint64]
      uint64: [uint64, error, error, error, error, uint64, uint64, uint64, uint64]

  - columns:    [float16, bfloat16, float32, float64]
    rows:
      bool:     [float16, bfloat16, float32, float64]
      int8:     [float16, bfloat16, float32, float64]
      uint8:    [float16, bfloat16, float32, float64]
      int16:    [float32, float32,  float32, float64]
      uint16:   [float32, float32,  float32, float64]
      int32:    [float64, float64,  float64, float64]
      uint32:   [float64, float64,  float64, float64]
      int64:    [error,   error,    error,   error]
      uint64:   [error,   error,    error,   error]
      float16:  [float16, float32,  float32, float64]
      bfloat16: [float32, bfloat16, float32, float64]
      float32:  [float32, float32,  float32, float64]
      float64:  [float64, float64,  float64, float64]

  - columns:                        [python_bool, python_int, python_float]
    rows:
      bool:                         [row,         int64,      float64]
      integer not int64 not uint64: [row,         row,        float64]
      int64:                        [row,         row,        error]
      uint64:                       [row,         row,        error]
      float:                        [row,         row,        row]
      python_bool:                  [bool,        int64,      float64]
      python_int:                   [int64,       int64,      float64]
      python_float:                 [float64,     float64,    float64]

# Any other pair: whichever of the two holds the other, else the first of these that holds both.
otherwise:
  holds_both: [int8, int16, int32, int64, float32, float64]

numbers:
  - {to: with_inf, read_int_as: [int64, uint64, float64], out_of_range: convert}
  - {to: any,      read_int_as: [int64, uint64, float64], out_of_range: error}

float_ops:
  - to: {narrow: float32, int32: float64, uint32: float64}
