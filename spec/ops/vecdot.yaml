# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: vecdot
about: The sum of the products along an axis, plus an addend.
inputs: [x, y, addend]
optional: {addend: {then: 0, sign: "-"}}
lists: [x, y]
terms: products
value: sum(x * y) + addend
tried:
  - {x: numeric, y: x, out: x}
  - {x: [narrow signed_float, tf32], y: x, out: float32}
  - {x: &ocp [float8_e4m3fn, float8_e5m2], y: *ocp, out: [float16, bfloat16, float32]}
  - {x: &bytes [int8, uint8], y: *bytes, out: int32}
  - {x: int16, y: x, out: int32}

tables:
  floats:
    dtypes: {x: signed_float, y: signed_float, out: signed_float, addend: out}
    works_in: [float32, float64]
    rows:
      nan:            {when: [{has: nan, addend: any}, {addend: nan}], beside: any, then: invalid}
      zero_times_inf: {has: zero_times_inf, beside: any, addend: any, then: invalid}
      opposite_infs:
        when: [{has: pos_inf neg_inf, addend: any}, {has: pos_inf, addend: -inf}, {has: neg_inf, addend: +inf}]
        then: invalid
      pos_inf: {when: [{has: pos_inf, addend: any}, {addend: +inf}], beside: nothing, then: infinite}
      neg_inf: {when: [{has: neg_inf, addend: any}, {addend: -inf}], beside: nothing, then: infinite, sign: "-"}
      empty_zero: {has: nothing, addend: zero, then: {one_of: [0, addend]}}
      empty:      {has: nothing, then: addend}
      neg_zeros:
        only: neg_zero
        addend: -zero
        then: {one_of: [{then: zero, sign: "-"}, zero]}
        why: The exact sum is -0, and a sum that starts from +0 gives +0.
      include: float_result

  integers:
    dtypes: {x: integer, y: integer, out: integer, addend: out}
    rows:
      empty: {has: nothing, then: addend}
      include: integer_result

examples:
  - {inputs: ["300,300,1", "300,-300,1"], from: float16}
  - {inputs: ["0,1", "inf,1"], from: float32}
  - {inputs: ["255,255", "127,127"], from: [uint8, int8], to: int32}
  - {inputs: ["256,1*31", "64,0.5*31"], from: float8_e4m3fn, to: float32, attributes: {accumulator: hopper}}
