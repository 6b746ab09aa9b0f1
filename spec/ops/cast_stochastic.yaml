# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cast_stochastic
about: >-
  Casts with stochastic rounding. The value moves away from zero if the fraction of a step that it discards,
  plus random_bits / 2^n for n-bit random_bits, reaches 1. All else is as in cast.
inputs: [x, random_bits]
attributes:
  saturate:
    about: Give the nearest finite value for infinity and for overflow.
    values: [false, true]
    default: false
value: x

tables:
  float_to_int:
    dtypes: {x: basic_float, random_bits: [uint8, uint16, uint32], out: integer}
    rounding: stochastic
    random: random_bits
    rows:
      include: cast.float_to_int

  to_float:
    dtypes: {x: basic_float, random_bits: [uint8, uint16, uint32], out: float not float64}
    rounding: stochastic
    random: random_bits
    rows:
      include: cast.to_float

examples:
  - {inputs: [1.125, 191], from: [float32, uint8], to: float4_e2m1fn}
  - {inputs: [1.125, 192], from: [float32, uint8], to: float4_e2m1fn}
