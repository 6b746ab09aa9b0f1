# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_logsumexp
about: The logarithm of the sum of the exponentials along an axis.
inputs: [x]
lists: x
terms: exponents
skips: neg_inf
value: highest(x) + log(sum(exp(x - highest(x))))
tried: {x: signed_float, out: x}

tables:
  floats:
    dtypes: {x: signed_float, out: signed_float}
    works_in: [float32, float64]
    rows:
      empty:   {has: nothing, then: {one_of: [{then: infinite, sign: "-"}, error]}, why: It is the logarithm of 0.}
      nan:     {has: nan, beside: any, then: invalid}
      pos_inf: {has: pos_inf, then: infinite}
      no_number: {value: none, then: infinite, sign: "-", why: "Every element is -inf, so the sum is 0."}
      include: float_result

examples:
  - {inputs: [1000, 1000], from: float32}
  - {inputs: [-inf, -inf], from: float32}
  - {inputs: [inf, 1], from: float32}
