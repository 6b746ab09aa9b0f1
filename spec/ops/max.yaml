# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: max
origin: shipped
about: The largest of any number of inputs, element by element.
inputs: [x]
variadic: true
fold: maximum

tables:
  all:
    dtypes: {x: any}
    rows:
      empty:   {x: empty, then: error, why: It needs an input.}
      nan:     {x: nan, then: folded}
      numbers: {x: [finite, inf], then: folded}

examples:
  - {inputs: [1, nan, 3], from: float32}
  - {inputs: [-0, 0], from: float32}
  - {inputs: [3, -5, 4], from: int8}
