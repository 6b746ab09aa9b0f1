# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: isfinite
about: Whether each element is neither infinite nor NaN.
inputs: [x]

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      nan:    {x: nan, then: false}
      inf:    {x: inf, then: false}
      finite: {x: finite, then: true}

examples:
  - {inputs: [max], from: float32}
  - {inputs: [nan], from: float32}
