# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: fma
about: x * y + z, rounded once.
inputs: [x, y, z]
value: x * y + z

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:            {some: nan, then: nan}
      zero_times_inf: {when: [{x: zero, y: inf}, {x: inf, y: zero}], z: any, then: nan}
      finite_product: {z: inf, then: z}
      opposite_infs:
        when:
          - {x: +any, y: +any, z: -inf}
          - {x: -any, y: -any, z: -inf}
          - {x: +any, y: -any, z: +inf}
          - {x: -any, y: +any, z: +inf}
        then: nan
      inf_product:    {some: inf, then: inf, sign: x * y}
      neg_zeros:
        when: [{x: +finite, y: -finite}, {x: -finite, y: +finite}]
        z: -zero
        value: zero
        then: -0
        why: Any other exact zero is +0.
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      include: integer_result

examples:
  - {inputs: [max, 2, min], from: float32}
  - {inputs: [0, inf, 1], from: float32}
  - {inputs: [-0, 1, -0], from: float32}
