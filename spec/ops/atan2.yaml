# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: atan2
about: The angle of the point (x, y), from -pi to pi. The first input is y.
inputs: [y, x]
value: atan2(y, x)

tables:
  floats:
    dtypes: {y: signed_float}
    rows:
      nan:             {some: nan, then: nan}
      first_diagonal:  {y: inf, x: +inf, then: {nearest: pi / 4}, sign: y, source: array-api}
      second_diagonal: {y: inf, x: -inf, then: {nearest: 3 * pi / 4}, sign: y, source: array-api}
      right:           {when: [{y: zero, x: +finite}, {x: +inf}], then: 0, sign: y, source: array-api}
      left:            {when: [{y: zero, x: -finite}, {x: -inf}], then: {nearest: pi}, sign: y}
      vertical:        {when: [{y: inf}, {x: zero}], then: {nearest: pi / 2}, sign: y, source: array-api}
      include: transcendental_result

examples:
  - {inputs: [-0, -0], from: float32}
  - {inputs: [inf, -inf], from: float32}
  - {inputs: [1, 2], from: float32}
