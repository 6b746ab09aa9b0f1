# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: log_softmax
about: The logarithm of the softmax.
inputs: [x]
lists: x
gives: each
terms: exponents
skips: neg_inf
value: x - highest(x) - log(sum(exp(x - highest(x))))

tables:
  floats:
    dtypes: {x: signed_float}
    works_in: [float32, float64]
    rows:
      nan:     {has: nan, beside: any, x: any, then: invalid}
      pos_inf: {has: pos_inf, x: +inf, then: invalid, why: It is inf / inf.}
      beside_inf:
        has: pos_inf
        x: [finite, -inf]
        then: {one_of: [invalid, {then: infinite, sign: "-"}]}
        why: A shift by the highest element makes the sum NaN. The limit is right too.
      all_masked: {only: neg_inf, x: -inf, then: invalid, why: It is 0 / 0.}
      masked:     {x: -inf, then: infinite, sign: "-"}
      no_value: {value: none, then: invalid, why: "No input reaches it, but the proof cannot tell that the sum is positive."}
      include: float_result

examples:
  - {inputs: [890.25, -781.25], from: float32}
  - {inputs: [max, max], from: float16}
  - {inputs: [-inf, 0], from: float32}
  - {inputs: [-inf, -inf], from: float32}
