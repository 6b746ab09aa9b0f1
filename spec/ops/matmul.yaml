# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: matmul
about: The matrix product, plus an addend. Each result is the vecdot of a row of x and a column of y.
inputs: [x, y, addend]
optional: {addend: {then: 0, sign: "-"}}
lists: [x, y]
gives: matrix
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
      include: vecdot.floats

  integers:
    dtypes: {x: integer, y: integer, out: integer, addend: out}
    rows:
      include: vecdot.integers

examples:
  - {inputs: ["256,1*31", "64,0.5*31"], from: float8_e4m3fn, to: float32}
  - {inputs: ["256,1*31", "64,0.5*31"], from: float8_e4m3fn, to: float32, attributes: {accumulator: hopper}}
  - {inputs: ["255,255", "127,127"], from: [uint8, int8], to: int32, attributes: {accumulator: pmaddubsw}}
