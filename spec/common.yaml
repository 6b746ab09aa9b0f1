# yaml-language-server: $schema=../schema/common.schema.json
format: 1
conversion: cast

results:
  infinite:
    then: {first_held: [inf, nan, max, min]}
    why: Infinity; NaN in a format with no infinity; the largest finite value in one with neither.
  invalid:
    then: {first_held: [nan, max]}
    why: NaN; the largest positive value in a format with no NaN.
  zero:
    then: {first_held: [0, nan]}
    why: Zero; NaN in a format with no zero.
  lowest:
    then: {first_held: [-inf, min]}
    why: What no other value is below.
  highest:
    then: {first_held: [inf, max]}
    why: What no other value is above.

rows:
  # What a float format does with a value that it cannot hold.
  float_limits:
    below_zero:
      out: unsigned_float
      value: negative
      then: invalid
      why: An unsigned format holds no negative number.
    overflow_stopped:
      when:
        - {rounding: [toward_zero, odd], value: out_of_range}
        - {rounding: down, value: above_range}
        - {rounding: up, value: below_range}
      then: max
      sign: value
      why: Rounding toward zero or to odd never passes the largest finite value.
    overflow: {value: out_of_range, then: infinite, sign: value}
    underflow:
      out: not with_zero
      value: underflow
      then: smallest
      why: With no zero, the smallest value is the nearest.
    exact_zero: {value: zero, then: zero}

  # Round the exact value once.
  float_result:
    include: float_limits
    exact:   {value: exact, then: rounded}
    inexact: {value: nonzero, then: rounded}

  # As above, but for an irrational value, which no practical kernel rounds correctly in a wide format.
  transcendental_result:
    include: float_limits
    exact: {value: exact, then: rounded}
    inexact_float64: {out: float64, value: nonzero, then: {ulps: 4}}
    inexact_wide: {out: not narrow, value: nonzero, then: {ulps: 1}}
    inexact: {value: nonzero, then: rounded}

  integer_result:
    in_range: {value: in_range, then: rounded}
    overflow: {value: out_of_range, then: wrapped, why: Integer results keep their low bits.}

  listed_result:
    nan:      {x: nan, then: {nearest: 0}}
    too_high: {when: [{x: +inf}, {value: above_range}], then: max}
    too_low:  {when: [{x: -inf}, {value: below_range}], then: min}
    in_range: {value: in_range, then: rounded}

  saturated_result:
    too_high: {value: above_range, then: max}
    too_low:  {value: below_range, then: min}
    in_range: {value: in_range, then: rounded}

  # The special terms of a plain sum. The kinds are those of `summands` below.
  sum_specials:
    nan:           {has: nan, beside: any, then: invalid}
    opposite_infs: {has: pos_inf neg_inf, then: invalid}
    pos_inf:       {has: pos_inf, then: infinite}
    neg_inf:       {has: neg_inf, then: infinite, sign: "-"}
    neg_zeros:
      only: neg_zero
      then: {one_of: [{then: zero, sign: "-"}, zero]}
      why: The exact sum is -0, and a sum that starts from +0 gives +0.

terms:
  summands:
    nan:      {x: nan}
    pos_inf:  {x: +inf}
    neg_inf:  {x: -inf}
    neg_zero: {x: -zero}
    number:   {x: finite}

  products:
    nan:            {some: nan}
    zero_times_inf: {when: [{x: zero, y: inf}, {x: inf, y: zero}]}
    pos_inf:        {when: [{x: +inf, y: +any}, {x: -inf, y: -any}, {x: positive, y: +inf}, {x: negative, y: -inf}]}
    neg_inf:        {some: inf}
    neg_zero:
      when: [{x: +zero, y: -finite}, {x: -zero, y: +finite}, {x: positive, y: -zero}, {x: negative, y: +zero}]
    number:         {x: finite, y: finite}

  exponents:
    nan:     {x: nan}
    pos_inf: {x: +inf}
    neg_inf: {x: -inf}
    number:  {x: finite}

  magnitudes:
    nan:    {x: nan}
    inf:    {x: inf}
    zero:   {x: zero}
    number: {x: finite}
