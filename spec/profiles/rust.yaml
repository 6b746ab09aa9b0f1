# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: rust
extends: default
kind: standard
about: Rust's `as` between its stable primitive types. No number casts to bool, and bool casts to no float.
describes: the Rust Reference for Rust 1.95

groups:
  ints: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  numbers: [ints, float32, float64]

dtypes: [bool, numbers]

ops:
  cast:
    source: rust-casts
    dtypes:
      - {x: numbers, out: numbers}
      - {x: bool, out: [bool, ints]}
    attributes: {saturate: absent, rounding: absent}
    rows:
      to_float.nan:
        out: x
        then: x
        why: A cast to the same type changes nothing.
        source: rust-casts
    agreed:
      rust-casts:
        - to_bool.zero
        - to_bool.other
        - float_to_int.nan
        - float_to_int.pos_inf
        - float_to_int.neg_inf
        - float_to_int.too_high
        - float_to_int.too_low
        - float_to_int.in_range
        - int_to_int.out_of_range
        - int_to_int.in_range
        - to_float.nan
        - to_float.inf
        - to_float.zero
        - to_float.overflow
        - to_float.exact
        - to_float.inexact
