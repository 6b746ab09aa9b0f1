# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: floor
about: x rounded down to a whole number. A zero result keeps x's sign.
inputs: [x]
value: floor(x)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:        {x: nan, then: nan}
      inf:        {x: inf, then: x}
      exact_zero: {value: zero, then: zero, sign: x, source: wasm-numerics}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      unchanged: {then: x}

examples:
  - {inputs: [-0.5], from: float32}
  - {inputs: [0.49999997], from: float32}
  - {inputs: [7.5], from: float6_e2m3fn}
