# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: isinf
about: Whether each element is infinite. It is false throughout a format with no infinity.
inputs: [x]
attributes:
  detect_positive: {about: Count +inf., values: [true, false], default: true}
  detect_negative: {about: Count -inf., values: [true, false], default: true}

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      pos_inf:    {x: +inf, detect_positive: true, then: true}
      neg_inf:    {x: -inf, detect_negative: true, then: true}
      undetected: {x: inf, then: false}
      nan:        {x: nan, then: false}
      finite:     {x: finite, then: false}

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-inf], from: float32, attributes: {detect_negative: false}}
  - {inputs: [0x7e], from: float8_e4m3fn}
