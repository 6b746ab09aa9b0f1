# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: shrink
origin: shipped
about: >-
  x + bias below -lambd, x - bias above lambd, and zero between. With no bias it is torch's hardshrink, and with a
  bias of lambd its softshrink.
inputs: [x]
attributes:
  lambd: {about: The threshold., dtype: float32, values: [0.5, 0.3, 0], default: 0.5}
  bias: {about: How far a kept value moves toward zero., dtype: float32, values: [0, 0.5], default: 0}
# max(compare(a, b), 0) is 1 where a is above b, and else 0. If lambd is negative, the first case goes first.
value: >-
  max(compare(-lambd, x), 0) * (x + bias)
  + (1 - max(compare(-lambd, x), 0)) * max(compare(x, lambd), 0) * (x - bias)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan: {x: nan, then: nan}
      inf: {x: inf, then: x}
      include: float_result

examples:
  - {inputs: [-0.5], from: float32}
  - {inputs: [0.6], from: float32}
  - {inputs: [2], from: float32, attributes: {bias: 0.5}}
