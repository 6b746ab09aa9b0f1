# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: wasm
extends: default
kind: standard
about: >-
  WebAssembly's scalar instructions. A trap is an error, an unsigned dtype picks the _u instruction, and bool is an
  i32 that holds 0 or 1. The standard also asks that a computed NaN be quiet, which this profile does not test.
describes: the WebAssembly core specification, without vector or relaxed instructions

groups:
  i32s: [int32, uint32]
  i64s: [int64, uint64]
  ints: [i32s, i64s]
  floats: [float32, float64]
  numbers: [ints, floats]

dtypes: [bool, numbers]

ops:
  cast:
    source: wasm-numerics
    about: From float to integer this is the trapping trunc, and with `saturate` it is trunc_sat.
    dtypes:
      - {x: floats, out: ints}
      - {x: ints, out: floats}
      - {x: i32s, out: i64s}
      - {x: i64s, out: i32s}
      - {x: float32, out: float64}
      - {x: float64, out: float32}
    attributes:
      saturate:
        - {dtypes: {x: floats}, out: ints, default: false}
        - {status: absent}
      rounding: absent
    rows:
      float_to_int.nan: &trunc_traps
        saturate: false
        then: error
        why: trunc has no result here, so it traps.
        source: wasm-numerics
      float_to_int.pos_inf: *trunc_traps
      float_to_int.neg_inf: *trunc_traps
      float_to_int.too_high: *trunc_traps
      float_to_int.too_low: *trunc_traps
    agreed:
      wasm-numerics:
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
    source: wasm-numerics
    agreed:
      wasm-numerics:
        - floats.nan
        - floats.opposite_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zeros
        - floats.overflow
        - floats.exact_zero
        - floats.exact
        - floats.inexact
        - integers.in_range
        - integers.overflow

  subtract:
    source: wasm-numerics
    agreed:
      wasm-numerics:
        - floats.nan
        - floats.same_infs
        - floats.x_inf
        - floats.y_inf
        - floats.neg_zero
        - floats.overflow
        - floats.exact_zero
        - floats.exact
        - floats.inexact
        - integers.in_range
        - integers.overflow

  multiply:
    source: wasm-numerics
    agreed:
      wasm-numerics:
        - floats.nan
        - floats.zero_times_inf
        - floats.inf
        - floats.zero
        - floats.overflow
        - floats.exact
        - floats.inexact
        - integers.in_range
        - integers.overflow

  divide:
    source: wasm-numerics
    agreed:
      wasm-numerics:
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
    source: wasm-numerics
    about: div_s and div_u.
    dtypes: {x: ints}
    rows:
      integers.by_zero: &zero_divisor {then: error, why: A zero divisor traps., source: wasm-numerics}
      integers.overflow: {then: error, why: The lowest value divided by -1 traps., source: wasm-numerics}
    agreed: {wasm-numerics: integers.in_range}

  fmod:
    source: wasm-numerics
    about: rem_s and rem_u.
    dtypes: {x: ints}
    rows: {integers.by_zero: *zero_divisor}
    agreed: {wasm-numerics: [integers.min_by_minus_one, integers.in_range]}

  floor_divide: &unsigned_division
    source: wasm-numerics
    about: Only the unsigned instruction rounds its quotient down.
    dtypes: {x: [uint32, uint64]}
    rows: {integers.by_zero: *zero_divisor}
    agreed: {wasm-numerics: integers.in_range}

  remainder: *unsigned_division

  sqrt:
    source: wasm-numerics
    agreed:
      wasm-numerics: [floats.nan, floats.zero, floats.negative, floats.inf, floats.exact, floats.inexact]

  # The sign bit

  negative:
    source: wasm-numerics
    dtypes: {x: floats}
    rows:
      floats.nan: &sign_alone
        then: x
        sign: -x
        why: Only the sign bit changes, in a NaN too.
        source: wasm-numerics
    agreed: {wasm-numerics: [floats.inf, floats.zero, floats.nonzero]}

  abs:
    source: wasm-numerics
    dtypes: {x: floats}
    rows:
      floats.nan: {<<: *sign_alone, sign: "+"}
    agreed: {wasm-numerics: [floats.inf, floats.zero, floats.nonzero]}

  copysign:
    source: wasm-numerics
    rows:
      floats.nan: {<<: *sign_alone, sign: y}
    agreed: {wasm-numerics: [floats.sign_of_nan, floats.number]}

  # Rounding to a whole number

  floor: &to_whole
    source: wasm-numerics
    dtypes: {x: floats}
    agreed: {wasm-numerics: [floats.nan, floats.inf, floats.exact_zero, floats.exact]}
  ceil: *to_whole
  trunc: *to_whole
  round: *to_whole

  # Selection and comparison

  maximum: &extreme
    source: wasm-numerics
    dtypes: {x: floats}
    agreed: {wasm-numerics: [all.nan, all.x_by_inf, all.y_by_inf, all.mixed_zeros, all.x_wins, all.y_wins]}
  minimum: *extreme

  where:
    source: wasm-instructions
    about: select.
    rows:
      all.nan:
        - &selected {condition: one, then: x, why: select copies the bits., source: wasm-instructions}
        - {<<: *selected, condition: zero, then: y}
    agreed: {wasm-instructions: [all.first, all.second]}

  equal: &comparison
    source: wasm-numerics
    dtypes: {x: numbers}
    agreed:
      wasm-numerics:
        [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf, all.less, all.equal, all.greater]
  not_equal: *comparison
  less: *comparison
  less_equal: *comparison
  greater: *comparison
  greater_equal: *comparison

  # Bits and logic

  bitwise_and: &bitwise
    source: wasm-numerics
    dtypes: {x: ints}
    agreed: {wasm-numerics: integers.bits}
  bitwise_or: *bitwise
  bitwise_xor: *bitwise

  bitwise_left_shift:
    source: wasm-numerics
    tables:
      integers: &shift
        dtypes: {x: ints}
        value: shift_left(x, mod(y, width))
        rows:
          shifted: {then: wrapped, why: The count is taken modulo the width., source: wasm-numerics}

  bitwise_right_shift:
    source: wasm-numerics
    tables:
      integers:
        <<: *shift
        value: shift_right(x, mod(y, width))

  logical_and: {source: wasm-numerics, agreed: {wasm-numerics: [bools.both, bools.other]}}
  logical_or: {source: wasm-numerics, agreed: {wasm-numerics: [bools.neither, bools.other]}}
  logical_xor: {source: wasm-numerics, agreed: {wasm-numerics: [bools.same, bools.different]}}
  logical_not: {source: wasm-numerics, agreed: {wasm-numerics: [bools.zero, bools.one]}}
