# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: leaky_relu
about: x where it is not negative, else x * alpha, rounded once.
inputs: [x]
attributes:
  alpha: {about: The slope below zero., dtype: float32, values: [0.01, 0.25, 3, -0.5, 0], default: 0.01}
value: x * alpha

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:          {x: nan, then: nan}
      not_negative: {x: [zero, positive, +inf], then: x, source: onnx-leakyrelu}
      flat_neg_inf: {x: -inf, alpha: zero, then: invalid}
      neg_inf:      {x: -inf, then: inf, sign: x * alpha}
      exact_zero:   {value: zero, then: 0, sign: x * alpha}
      include: float_result

examples:
  - {inputs: [-0], from: float32}
  - {inputs: [-3], from: float32}
  - {inputs: [-inf], from: float32, attributes: {alpha: 0}}
