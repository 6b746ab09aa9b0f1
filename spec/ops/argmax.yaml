# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: argmax
about: The index of the largest element along an axis. A NaN wins, and the two zeros tie.
inputs: [x]
attributes:
  select_last_index: {about: Give the last of tied elements., values: [false, true], default: false}
fold: maximum

tables:
  all:
    dtypes: {x: any, out: int64}
    rows:
      empty:     {x: empty, then: error}
      last_nan:  {x: nan, select_last_index: true, then: last_index}
      first_nan: {x: nan, then: first_index}
      last:      {x: [finite, inf], select_last_index: true, then: last_index}
      first:     {x: [finite, inf], then: first_index}

examples:
  - {inputs: [2, nan, 7], from: float32}
  - {inputs: [5, 5], from: float32}
  - {inputs: [5, 5], from: float32, attributes: {select_last_index: true}}
