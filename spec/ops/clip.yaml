# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: clip
about: x, raised to at least min and then lowered to at most max. So max wins where the bounds cross.
inputs: [x, min, max]
optional: {min: lowest, max: highest}

tables:
  all:
    dtypes: {x: numeric}
    steps:
      raised:  {op: maximum, inputs: [x, min]}
      lowered: {op: minimum, inputs: [raised, max]}

examples:
  - {inputs: [nan, 0, 1], from: float32}
  - {inputs: [5, 3, 1], from: float32}
  - {inputs: [-0, 0, 1], from: float32}
  - {inputs: [-128, -3, 3], from: int8}
