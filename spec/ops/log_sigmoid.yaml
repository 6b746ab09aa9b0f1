# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log_sigmoid
origin: shipped
about: The logarithm of the sigmoid, with nothing rounded on the way.
inputs: [x]
value: min(x, 0) - log1p(exp(-abs(x)))

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:     {x: nan, then: nan}
      pos_inf: {x: +inf, then: 0, sign: "-", why: The limit is reached from below.}
      neg_inf: {x: -inf, then: -inf}
      include: transcendental_result

examples:
  - {inputs: [-200], from: float32}
  - {inputs: [0], from: float32}
  - {inputs: [30], from: float32}
