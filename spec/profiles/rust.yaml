# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: rust
extends: default
kind: standard
about: >-
  Rust's `as` and its operators on the stable primitive types, without the library's methods. A panic is an error.
  No number casts to bool, and bool casts to no float.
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

  # Arithmetic

  add:
    source: rust-operators
    rows: &overflows
      integers.overflow:
        then: {one_of: [wrapped, error]}
        why: Overflow panics if the build checks for it, and wraps if not.
        source: rust-overflow
    agreed:
      rust-operators: integers.in_range
      rust-floats:
        - floats.nan
        - floats.opposite_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zeros
        - floats.overflow
        - floats.exact_zero
        - floats.exact
        - floats.inexact

  subtract:
    source: rust-operators
    rows: *overflows
    agreed:
      rust-operators: integers.in_range
      rust-floats:
        - floats.nan
        - floats.same_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zero
        - floats.overflow
        - floats.exact_zero
        - floats.exact
        - floats.inexact

  multiply:
    source: rust-operators
    rows: *overflows
    agreed:
      rust-operators: integers.in_range
      rust-floats:
        [floats.nan, floats.zero_times_inf, floats.inf, floats.zero, floats.overflow, floats.exact, floats.inexact]

  divide:
    source: rust-operators
    agreed:
      rust-floats:
        - floats.nan
        - floats.indeterminate
        - floats.x_inf
        - floats.by_zero
        - floats.by_inf
        - floats.zero
        - floats.overflow
        - floats.exact
        - floats.inexact

  trunc_divide:
    source: rust-operators
    about: The operator / on integers.
    dtypes: {x: ints}
    rows:
      integers.by_zero: &zero_divisor {then: error, why: A zero divisor panics., source: rust-operators}
      integers.overflow: &always_checked
        then: error
        why: The lowest value over -1 panics in every build.
        source: rust-operators
    agreed: {rust-operators: integers.in_range}

  fmod:
    source: rust-operators
    about: The operator %.
    rows:
      integers.by_zero: *zero_divisor
      integers.min_by_minus_one: *always_checked
    agreed:
      rust-operators: [integers.in_range, floats.exact_zero, floats.exact]
      rust-floats: [floats.nan, floats.x_inf, floats.by_zero, floats.by_inf]

  negative:
    source: rust-operators
    dtypes: {x: numbers not unsigned_integer}
    rows:
      <<: *overflows
      floats.nan: {then: x, sign: -x, why: "Only the sign bit changes, in a NaN too.", source: rust-floats}
    agreed:
      rust-operators: integers.in_range
      rust-floats: [floats.inf, floats.zero, floats.nonzero]

  # Comparison

  equal: &comparison
    source: rust-operators
    agreed:
      rust-operators: [all.less, all.equal, all.greater]
      rust-floats: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]
  not_equal: *comparison
  less: *comparison
  less_equal: *comparison
  greater: *comparison
  greater_equal: *comparison

  # Bits and logic

  bitwise_and: &bitwise
    source: rust-operators
    agreed: {rust-operators: integers.bits}
  bitwise_or: *bitwise
  bitwise_xor: *bitwise
  bitwise_invert: *bitwise

  bitwise_left_shift:
    source: rust-operators
    rows:
      integers.negative_count: &long_shift
        then: unspecified
        why: Such a count is an overflow. It panics if the build checks for that, and the text gives no result if not.
        source: rust-operators
      integers.past_width: *long_shift
    agreed: {rust-operators: [integers.in_range, integers.overflow]}

  bitwise_right_shift:
    source: rust-operators
    rows:
      integers.negative_count: *long_shift
      integers.negative_count_sign: *long_shift
      integers.past_width: *long_shift
      integers.past_width_sign: *long_shift
    agreed: {rust-operators: integers.in_range}

  logical_and: {source: rust-operators, agreed: {rust-operators: [bools.both, bools.other]}}
  logical_or: {source: rust-operators, agreed: {rust-operators: [bools.neither, bools.other]}}
  logical_xor: {source: rust-operators, agreed: {rust-operators: [bools.same, bools.different]}}
  logical_not: {source: rust-operators, agreed: {rust-operators: [bools.zero, bools.one]}}
