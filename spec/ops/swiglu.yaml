# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: swiglu
origin: shipped
about: The silu of the gate x, times y, rounded once.
inputs: [x, y]
attributes:
  alpha: {about: It multiplies x inside the sigmoid., dtype: float32, values: [1, 1.702, -0.5], default: 1}
value: x * y / (1 + exp(-alpha * x))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:            {some: nan, then: nan}
      lost_inf:
        {when: [{x: -inf, alpha: positive}, {x: +inf, alpha: negative}], then: 0, sign: x * y, why: It is the limit.}
      lost_times_inf: {when: [{x: -inf, alpha: positive}, {x: +inf, alpha: negative}], y: inf, then: nan}
      zero_times_inf: {when: [{x: zero, y: inf}, {x: inf, y: zero}], then: nan}
      inf:            {some: inf, then: inf, sign: x * y}
      zero:           {value: zero, then: 0, sign: x * y}
      include: transcendental_result

examples:
  - {inputs: [1, 3], from: float32}
  - {inputs: [-inf, 2], from: float32}
  - {inputs: [-100, 1e30], from: float32}
