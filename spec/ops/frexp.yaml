# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: frexp
origin: shipped
about: >-
  Splits x into a mantissa, whose magnitude is from 0.5 up to 1, and the power of two that it is multiplied by.
inputs: [x]
results: [mantissa, exponent]

tables:
  mantissa:
    dtypes: {x: signed_float not float4 not float6}
    result: mantissa
    value: x / exp2(floor_log2(abs(x)) + 1)
    rows:
      nan:  {x: nan, then: nan}
      zero: {x: zero, then: x}
      inf:  {x: inf, then: x}
      include: float_result

  exponent:
    dtypes: {x: signed_float not float4 not float6, out: int32}
    result: exponent
    value: floor_log2(abs(x)) + 1
    rows:
      not_finite: {x: [nan, inf], then: 0}
      zero:       {x: zero, then: 0}
      nonzero:    {x: nonzero, then: rounded}

examples:
  - {inputs: [-6], from: float32, attributes: {result: mantissa}}
  - {inputs: [-6], from: float32, attributes: {result: exponent}}
  - {inputs: [smallest], from: float32, attributes: {result: exponent}}
