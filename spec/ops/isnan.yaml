# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: isnan
about: Whether each element is a NaN, quiet or signalling, of either sign.
inputs: [x]

tables:
  all:
    dtypes: {x: any, out: bool}
    rows:
      nan:    {x: nan, then: true}
      number: {x: [finite, inf], then: false}

examples:
  - {inputs: [snan], from: bfloat16}
  - {inputs: [0x80], from: float8_e4m3fnuz}
  - {inputs: [inf], from: float32}
