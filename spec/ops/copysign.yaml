# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: copysign
about: The magnitude of x with the sign bit of y.
inputs: [x, y]

tables:
  floats:
    dtypes: {x: signed_float}
    rows:
      nan:         {x: nan, y: any, then: nan}
      sign_of_nan: {x: [finite, inf], y: nan, then: x, sign: y, source: array-api}
      number:      {x: [finite, inf], y: [finite, inf], then: x, sign: y}

examples:
  - {inputs: [1, -0], from: float32}
  - {inputs: [1, -nan], from: float32}
