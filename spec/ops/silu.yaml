# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: silu
origin: shipped
about: x times the sigmoid of alpha * x. ONNX calls it Swish.
inputs: [x]
attributes:
  alpha: {about: It multiplies x inside the sigmoid., dtype: float32, values: [1, 1.702, -0.5], default: 1}
value: x / (1 + exp(-alpha * x))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:      {x: nan, then: nan}
      zero:     {x: zero, then: x}
      kept_inf: {when: [{x: +inf, alpha: +finite}, {x: -inf, alpha: [zero, negative]}], then: x}
      lost_inf: {x: inf, then: 0, sign: x, why: It is the limit. The formula as written would give NaN.}
      include: transcendental_result

examples:
  - {inputs: [-inf], from: float32}
  - {inputs: [-90], from: float32}
  - {inputs: [1], from: float32}
