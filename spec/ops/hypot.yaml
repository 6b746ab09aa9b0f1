# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: hypot
origin: shipped
about: The length of the vector (x, y). Neither square overflows or underflows on the way.
inputs: [x, y]
value: sqrt(x * x + y * y)

tables:
  floats:
    dtypes: {x: float}
    rows:
      snan: {some: snan, then: nan, why: "A signalling NaN is an invalid operand, even beside infinity."}
      inf:  {some: inf, then: inf, why: "Whatever a quiet NaN stands for, the length is infinite."}
      nan:  {some: nan, then: nan}
      include: transcendental_result

examples:
  - {inputs: [3e30, 4e30], from: float32}
  - {inputs: [inf, nan], from: float32}
  - {inputs: [-0, -0], from: float32}
