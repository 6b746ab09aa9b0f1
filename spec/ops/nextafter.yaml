# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: nextafter
origin: shipped
about: The neighbour of x on the side where y lies, or y if the two are equal.
inputs: [x, y]
typical: {y: [0x1.0000000001p0]}

tables:
  floats:
    dtypes: {x: signed_float}
    steps:
      same:  {op: equal, inputs: [x, y]}
      rises: {op: less, inputs: [x, y]}
    # The move is from 5/8 to 5/4 of the gap to the neighbour, so the sum rounds to that.
    value: x + (2 * rises - 1) * max(smallest, abs(x) * epsilon * 5 / 8)
    rows:
      nan:       {when: [{x: nan, y: any}, {x: any, y: nan}], then: nan}
      same:      {x: [finite, inf], y: [finite, inf], same: one, then: y}
      inf:       {x: inf, y: [finite, inf], then: max, sign: x}
      overflow:  {y: [finite, inf], value: out_of_range, then: infinite, sign: x}
      neighbour: {y: [finite, inf], then: rounded, sign: x}

examples:
  - {inputs: [1, 0], from: float32}
  - {inputs: [0, -1], from: float32}
  - {inputs: [-0, 0], from: float32}
  - {inputs: [max, inf], from: float32}
