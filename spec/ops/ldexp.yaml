# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: ldexp
origin: shipped
about: x times 2 to the power n, rounded once. The power itself need not fit the dtype.
inputs: [x, n]
value: x * exp2(n)
typical:
  n: [1, -1, 0, 5, -3, -17, 20, -24, 127, 128, -128, -149, -150, 200, -200, 1024, -1025, -1074, 2000, -2000, 65536, -65536]

tables:
  floats:
    dtypes: {x: float, n: [int32, int64]}
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: x}
      include: float_result

examples:
  - {inputs: [1, 1], from: [float32, int32]}
  - {inputs: [smallest, 276], from: [float32, int32]}
  - {inputs: [3, -150], from: [float32, int32]}
