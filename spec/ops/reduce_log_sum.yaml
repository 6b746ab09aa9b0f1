# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: reduce_log_sum
origin: shipped
about: The logarithm of the sum along an axis.
inputs: [x]
lists: x
terms: summands
# 1 - abs(compare(s, 0)) is 1 for a sum of zero, and else 0. Such a sum thus gives a value below every range.
value: log(sum(x) + 1 - abs(compare(sum(x), 0))) - 0x1p1100 * (1 - abs(compare(sum(x), 0)))
tried: {x: basic_float, out: x}

tables:
  floats:
    dtypes: {x: signed_float, out: signed_float}
    works_in: [float32, float64]
    rows:
      empty:    {has: nothing, then: infinite, sign: "-", why: It is the logarithm of 0.}
      nan:      {has: nan, beside: any, then: invalid}
      neg_inf:  {has: neg_inf, beside: any, then: invalid}
      pos_inf:  {has: pos_inf, then: infinite}
      negative: {value: none, then: invalid, why: The sum is below zero.}
      include: float_result

examples:
  - {inputs: [1, 2], from: float32}
  - {inputs: [1, -1], from: float32}
  - {inputs: [1, -2], from: float32}
