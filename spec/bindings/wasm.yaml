# yaml-language-server: $schema=../../schema/bindings.schema.json
# An instruction is named without its type. `convert` stands for the conversion between the two dtypes.
format: 1
system: wasm
ops:
  abs: {instruction: abs, kinds: float}
  add: {instruction: add, kinds: [int, uint, float]}
  bitwise_and: {instruction: and, kinds: [int, uint]}
  bitwise_left_shift: {instruction: shl, kinds: [int, uint]}
  bitwise_or: {instruction: or, kinds: [int, uint]}
  bitwise_right_shift:
    - {instruction: shr_s, kinds: int}
    - {instruction: shr_u, kinds: uint}
  bitwise_xor: {instruction: xor, kinds: [int, uint]}
  cast: {instruction: convert, attributes: {saturate: {as: saturate}}}
  ceil: {instruction: ceil, kinds: float}
  copysign: {instruction: copysign, kinds: float}
  divide: {instruction: div, kinds: float}
  equal: {instruction: eq, kinds: [int, uint, float]}
  floor: {instruction: floor, kinds: float}
  floor_divide: {instruction: div_u, kinds: uint}
  fmod:
    - {instruction: rem_s, kinds: int}
    - {instruction: rem_u, kinds: uint}
  greater:
    - {instruction: gt, kinds: float}
    - {instruction: gt_s, kinds: int}
    - {instruction: gt_u, kinds: uint}
  greater_equal:
    - {instruction: ge, kinds: float}
    - {instruction: ge_s, kinds: int}
    - {instruction: ge_u, kinds: uint}
  less:
    - {instruction: lt, kinds: float}
    - {instruction: lt_s, kinds: int}
    - {instruction: lt_u, kinds: uint}
  less_equal:
    - {instruction: le, kinds: float}
    - {instruction: le_s, kinds: int}
    - {instruction: le_u, kinds: uint}
  logical_and: {instruction: and, kinds: bool}
  logical_not: {instruction: eqz, kinds: bool}
  logical_or: {instruction: or, kinds: bool}
  logical_xor: {instruction: xor, kinds: bool}
  maximum: {instruction: max, kinds: float}
  minimum: {instruction: min, kinds: float}
  multiply: {instruction: mul, kinds: [int, uint, float]}
  negative: {instruction: neg, kinds: float}
  not_equal: {instruction: ne, kinds: [int, uint, float]}
  remainder: {instruction: rem_u, kinds: uint}
  round: {instruction: nearest, kinds: float}
  sqrt: {instruction: sqrt, kinds: float}
  subtract: {instruction: sub, kinds: [int, uint, float]}
  trunc: {instruction: trunc, kinds: float}
  trunc_divide:
    - {instruction: div_s, kinds: int}
    - {instruction: div_u, kinds: uint}
  where: {instruction: select, args: [x, y, condition]}
