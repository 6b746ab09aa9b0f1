# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: thresholded_relu
origin: shipped
about: x where it is above alpha, else zero.
inputs: [x]
attributes:
  alpha: {about: The threshold., dtype: float32, values: [1, 0.3, 0, -2], default: 1}
value: x - alpha

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:       {x: nan, then: nan}
      pos_inf:   {x: +inf, then: x}
      neg_inf:   {x: -inf, then: 0}
      above:     {value: positive, then: x}
      not_above: {value: [zero, negative], then: zero}

examples:
  - {inputs: [1], from: float32}
  - {inputs: [1.0000001], from: float32}
  - {inputs: [nan], from: float32}
