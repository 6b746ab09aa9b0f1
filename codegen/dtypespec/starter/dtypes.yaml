# yaml-language-server: $schema=.schema/dtypes.schema.json
format: 1

dtypes:
  # NumPy has no such dtype, so its values travel as raw bits in uint8 arrays.
  chip_float8:
    about: The chip's own 8-bit float.
    kind: float
    bits: 8
    exponent: 4
    bias: 9
    nan: all_ones  # or ieee, negative_zero, none
