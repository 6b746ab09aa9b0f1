# yaml-language-server: $schema=../.schema/profile.schema.json
format: 1
profile: mychip
extends: default
about: An accelerator that flushes subnormals and saturates its 8-bit format.

# What is not listed here is not tested.
dtypes: [bool, int8, int32, float32, bfloat16, chip_float8]
only_listed_ops: true

flush_subnormals: [chip_float8]

ops:
  cast:
    attributes:
      rounding: absent
      saturate:
        - {out: chip_float8, status: absent, default: true}
        - absent
    rows:
      # `dtypespec explain cast nan --to int8` names the row to override.
      float_to_int.nan: {then: min, why: The converter has no special case for NaN.}
  add:
    rows:
      # A condition narrows an override to part of the row.
      floats.overflow: {out: chip_float8, then: max, sign: value}
  relu: {}
  relu6: {}
