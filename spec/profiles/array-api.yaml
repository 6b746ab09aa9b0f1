# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: array-api
extends: default
kind: standard
about: >-
  The Python array API standard, on its real-valued and boolean dtypes. It lets a library flush subnormals, so a
  subnormal input is unspecified, and a result may be off by the smallest normal number.
describes: the array API standard, revision 2025.12

groups:
  ints: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  floats: [float32, float64]
  numbers: [ints, floats]

dtypes: [bool, numbers]

ops:
  # Arithmetic

  add:
    source: array-api
    rows:
      floats.subnormal: {before: opposite_infs, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api:
        [floats.nan, floats.opposite_infs, floats.x_inf, floats.y_inf, floats.neg_zeros, floats.overflow,
         floats.exact_zero, floats.inexact, integers.in_range]

  subtract:
    source: array-api
    rows:
      floats.subnormal: {before: same_infs, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api:
        [floats.nan, floats.same_infs, floats.x_inf, floats.y_inf, floats.neg_zero, floats.overflow,
         floats.exact_zero, floats.inexact, integers.in_range]

  multiply:
    source: array-api
    rows:
      floats.subnormal: {before: zero_times_inf, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      floats.inexact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: [floats.nan, floats.zero_times_inf, floats.inf, floats.zero, floats.overflow, integers.in_range]

  square:
    source: array-api
    rows:
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      floats.inexact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: [floats.nan, floats.inf, floats.overflow, floats.exact_zero, integers.in_range]

  divide:
    source: array-api
    rows:
      floats.subnormal: {before: indeterminate, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      floats.inexact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
    agreed:
      array-api:
        [floats.nan, floats.indeterminate, floats.x_inf, floats.by_zero, floats.by_inf, floats.zero, floats.overflow]

  reciprocal:
    source: array-api
    rows:
      floats.subnormal: {before: zero, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      floats.inexact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]

  floor_divide:
    source: array-api
    tables:
      floats:
        dtypes: {x: floats}
        steps:
          quotient: {op: divide, inputs: [x, y]}
          floored:  {op: floor, inputs: [quotient]}
        rows:
          nan:
            floored: any
            when: [{x: nan, y: any}, {x: any, y: nan}, {x: zero, y: zero}, {x: inf, y: inf}]
            then: nan
          by_zero:       {x: [finite, inf], y: zero, floored: any, then: inf, sign: x * y}
          x_inf:         {x: inf, floored: any, then: {one_of: [{then: inf, sign: x * y}, nan]},
                          why: "A library may give NaN, as Python does."}
          by_unlike_inf:
            {floored: any, when: [{x: positive, y: -inf}, {x: negative, y: +inf}], then: {one_of: [-0, -1]},
             why: "A library may give -1, as Python does."}
          zero:          {floored: any, when: [{y: inf}, {value: zero}], then: 0, sign: x * y}
          overflow:      {floored: any, value: out_of_range, then: inf, sign: value}
          finite:        {floored: any, then: {one_of: [neighbour, floored, {ulps: 1}]},
                          why: "The standard prefers the floor of the rounded quotient, and allows Python's result."}
    rows:
      integers.by_zero:  {then: unspecified, why: The standard leaves integer division by zero to the library.}
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: integers.in_range

  remainder:
    source: array-api
    rows:
      floats.subnormal: {before: x_inf, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - {out: float32, then: {ulps: 0, absolute: 0x1p-126},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
        - {out: float64, then: {ulps: 0, absolute: 0x1p-1022},
           why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      integers.by_zero: {then: unspecified, why: The standard leaves integer division by zero to the library.}
    agreed:
      array-api:
        [floats.nan, floats.x_inf, floats.by_zero, floats.zero_by_inf, floats.by_like_inf, floats.by_unlike_inf,
         floats.exact_zero, floats.inexact, integers.min_by_minus_one, integers.in_range]

  sqrt:
    source: array-api
    rows:
      floats.subnormal: {before: zero, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.negative, floats.inf, floats.exact, floats.inexact]

  # Signs

  negative:
    source: array-api
    rows:
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: [floats.nan, floats.inf, floats.zero, floats.nonzero, integers.in_range]

  abs:
    source: array-api
    rows:
      integers.overflow: {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: [floats.nan, floats.inf, floats.zero, floats.nonzero, integers.in_range]

  sign:
    source: array-api
    rows:
      all.subnormal: {before: zero, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      all.zero:      {x: -zero, then: {one_of: [0, -0]}, why: "The result is given as 0, with no sign."}
    agreed:
      array-api: [all.nan, all.zero, all.positive, all.negative]

  copysign:
    source: array-api
    rows:
      floats.nan: {then: nan, sign: y, why: A NaN takes the sign too.}
    agreed:
      array-api: [floats.sign_of_nan, floats.number]

  signbit:
    source: array-api
    dtypes: {x: floats}
    agreed:
      array-api: [all.neg_nan, all.pos_nan, all.neg_zero, all.negative, all.other]

  nextafter:
    source: array-api
    rows:
      floats.neighbour:
        - {out: float32, value: "> -0x1p-126 < 0x1p-126", then: {ulps: 0, absolute: 0x1p-126}, sign: x,
           why: A library may flush a subnormal result or step over it., source: array-api-accuracy}
        - {out: float64, value: "> -0x1p-1022 < 0x1p-1022", then: {ulps: 0, absolute: 0x1p-1022}, sign: x,
           why: A library may flush a subnormal result or step over it., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.same, floats.inf, floats.overflow, floats.neighbour]

  # Rounding to a whole number

  trunc:
    source: array-api
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact, integers.unchanged]
      array-api-ieee: floats.exact_zero

  round:
    source: array-api
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact, integers.unchanged]
      array-api-ieee: floats.exact_zero

  floor:
    source: array-api
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact, integers.unchanged]
      array-api-ieee: floats.exact_zero
    rows:
      floats.subnormal: {before: inf, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}

  ceil:
    source: array-api
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact, integers.unchanged]
      array-api-ieee: floats.exact_zero
    rows:
      floats.subnormal: {before: inf, some: subnormal, then: unspecified,
                         why: Libraries may vary in their support for subnormals., source: array-api-accuracy}

  # Selection

  maximum:
    source: array-api
    dtypes: {x: numbers}
    rows:
      all.subnormal:   {before: x_by_inf, some: subnormal, then: unspecified,
                        why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      all.mixed_zeros: {then: {one_of: [0, -0]}, why: The order of the two zeros is unspecified.}
    agreed:
      array-api: [all.nan, all.x_by_inf, all.y_by_inf, all.x_wins, all.y_wins]

  minimum:
    source: array-api
    dtypes: {x: numbers}
    rows:
      all.subnormal:   {before: x_by_inf, some: subnormal, then: unspecified,
                        why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      all.mixed_zeros: {then: {one_of: [0, -0]}, why: The order of the two zeros is unspecified.}
    agreed:
      array-api: [all.nan, all.x_by_inf, all.y_by_inf, all.x_wins, all.y_wins]

  clip:
    source: array-api
    tables:
      all:
        dtypes: {x: numbers}
        steps:
          crossed: {op: less, inputs: [max, min]}
          raised:  {op: maximum, inputs: [x, min]}
          lowered: {op: minimum, inputs: [raised, max]}
        rows:
          crossed: {crossed: one, lowered: any, then: unspecified,
                    why: The result is unspecified where min is above max.}
          nan:     {lowered: nan, then: nan}
          ordered: {lowered: [finite, inf], then: lowered}

  where:
    source: array-api-searching
    agreed:
      array-api-searching: [all.nan, all.first, all.second]

  # Tests and comparisons

  isnan:
    source: array-api
    dtypes: {x: numbers}
    agreed:
      array-api: [all.nan, all.number]

  isinf:
    source: array-api
    dtypes: {x: numbers}
    attributes:
      detect_positive: absent
      detect_negative: absent
    agreed:
      array-api: [all.pos_inf, all.neg_inf, all.nan, all.finite]

  isfinite:
    source: array-api
    dtypes: {x: numbers}
    agreed:
      array-api: [all.nan, all.inf, all.finite]

  equal:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  not_equal:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]

  less:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]
    dtypes: {x: numbers}

  less_equal:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]
    dtypes: {x: numbers}

  greater:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]
    dtypes: {x: numbers}

  greater_equal:
    source: array-api
    rows:
      all.subnormal: {before: less, some: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api: [all.less, all.equal, all.greater]
      array-api-ieee: [all.nan, all.same_inf, all.less_by_inf, all.greater_by_inf]
    dtypes: {x: numbers}

  # Bits and logic

  bitwise_and:
    source: array-api
    agreed:
      array-api: integers.bits

  bitwise_or:
    source: array-api
    agreed:
      array-api: integers.bits

  bitwise_xor:
    source: array-api
    agreed:
      array-api: integers.bits

  bitwise_invert:
    source: array-api
    agreed:
      array-api: integers.bits

  bitwise_left_shift:
    source: array-api
    rows:
      integers.negative_count: {then: undefined, why: The count must not be negative.}
      integers.past_width:     {x: nonzero, then: unspecified,
                                why: The standard leaves integer overflow to the library.}
      integers.overflow:       {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api: [integers.past_width, integers.in_range]

  bitwise_right_shift:
    source: array-api
    rows:
      integers.negative_count:      {then: undefined, why: The count must not be negative.}
      integers.negative_count_sign: {then: undefined, why: The count must not be negative.}
    agreed:
      array-api: [integers.past_width, integers.past_width_sign, integers.in_range]

  logical_and:
    source: array-api
    agreed:
      array-api: [bools.both, bools.other]

  logical_or:
    source: array-api
    agreed:
      array-api: [bools.neither, bools.other]

  logical_xor:
    source: array-api
    agreed:
      array-api: [bools.same, bools.different]

  logical_not:
    source: array-api
    agreed:
      array-api: [bools.zero, bools.one]

  # Transcendental functions

  exp:
    source: array-api
    rows:
      floats.inexact_wide:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-126}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
      floats.inexact_float64:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1022}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
    agreed:
      array-api: [floats.nan, floats.pos_inf, floats.neg_inf, floats.exact]
      array-api-ieee: floats.overflow

  expm1:
    source: array-api
    rows:
      floats.subnormal:       {before: zero, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.pos_inf, floats.neg_inf]
      array-api-ieee: floats.overflow

  log:
    source: array-api
    rows:
      floats.subnormal:       {before: negative, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.negative, floats.zero, floats.pos_inf, floats.exact_zero]

  log2:
    source: array-api
    rows:
      floats.subnormal:       {before: negative, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.exact:           {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.negative, floats.zero, floats.pos_inf, floats.exact_zero]

  log1p:
    source: array-api
    rows:
      floats.subnormal:       {before: zero, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.minus_one, floats.below_minus_one, floats.pos_inf]

  sin:
    source: array-api
    rows:
      floats.subnormal:       {before: zero, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]

  tanh:
    source: array-api
    rows:
      floats.subnormal:       {before: zero, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]

  cos:
    source: array-api
    rows:
      floats.inexact_wide:    {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact]

  tan:
    source: array-api
    rows: &keeps_a_tiny_x
      floats.subnormal:       &subnormal {before: zero, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.inexact_wide:    &approximate {then: approximate,
                               why: The approximation is left to the library., source: array-api-accuracy}
      floats.inexact_float64: *approximate
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]

  asin:
    source: array-api
    rows: *keeps_a_tiny_x
    agreed:
      array-api: [floats.nan, floats.zero, floats.outside]

  acos:
    source: array-api
    rows: &approximates
      floats.inexact_wide:    *approximate
      floats.inexact_float64: *approximate
    agreed:
      array-api: [floats.nan, floats.outside, floats.exact_zero]

  atan:
    source: array-api
    rows:
      <<: *keeps_a_tiny_x
      floats.inf: {then: {near: pi / 2}, sign: x,
                   why: "The standard asks for an approximation to a multiple of pi, and gives no bound."}
    agreed:
      array-api: [floats.nan, floats.zero]

  sinh:
    source: array-api
    rows: *keeps_a_tiny_x
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]
      array-api-ieee: floats.overflow

  cosh:
    source: array-api
    rows: *approximates
    agreed:
      array-api: [floats.nan, floats.inf, floats.exact]
      array-api-ieee: floats.overflow

  asinh:
    source: array-api
    rows: *keeps_a_tiny_x
    agreed:
      array-api: [floats.nan, floats.zero, floats.inf]

  acosh:
    source: array-api
    rows: *approximates
    agreed:
      array-api: [floats.nan, floats.outside, floats.pos_inf, floats.exact_zero]

  atanh:
    source: array-api
    rows: *keeps_a_tiny_x
    agreed:
      array-api: [floats.nan, floats.zero, floats.pole, floats.outside]

  log10:
    source: array-api
    rows:
      <<: *approximates
      floats.subnormal: {<<: *subnormal, before: negative}
      floats.exact:     *approximate
    agreed:
      array-api: [floats.nan, floats.negative, floats.zero, floats.pos_inf, floats.exact_zero]

  hypot:
    source: array-api
    rows:
      <<: *approximates
      floats.snan:
        {when: [{x: inf}, {y: inf}], then: {one_of: [inf, nan]},
         why: "The standard gives infinity beside any NaN, and IEEE 754 gives NaN for a signalling one."}
      floats.subnormal: {<<: *subnormal, before: overflow}
      floats.exact:     {<<: *approximate, x: nonzero, y: nonzero}
    agreed:
      array-api: [floats.snan, floats.inf, floats.nan, floats.exact_zero, floats.exact]
      array-api-ieee: floats.overflow

  logaddexp:
    source: array-api
    rows:
      floats.subnormal: {<<: *subnormal, before: zero}
      floats.inexact_wide:
        - {value: "> -1 < 1", then: {one_of: [approximate, {absolute: 0x1p-23}]}, source: array-api-accuracy,
           why: &cancels "The approximation is left to the library, and the usual formulas cancel near a result of 0."}
        - {<<: *approximate, value: ["<= -1", ">= 1"]}
      floats.inexact_float64:
        - {value: "> -1 < 1", then: {one_of: [approximate, {absolute: 0x1p-52}]}, source: array-api-accuracy,
           why: *cancels}
        - {<<: *approximate, value: ["<= -1", ">= 1"]}
    agreed:
      array-api: [floats.nan, floats.pos_inf]
      array-api-logaddexp: [floats.zero, floats.x_neg_inf, floats.y_neg_inf]

  atan2:
    source: array-api
    rows:
      floats.subnormal:       {before: first_diagonal, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.first_diagonal:  {then: {near: pi / 4}, sign: y,
                               why: "The standard asks for an approximation to a multiple of pi, and gives no bound."}
      floats.second_diagonal: {then: {near: 3 * pi / 4}, sign: y,
                               why: "The standard asks for an approximation to a multiple of pi, and gives no bound."}
      floats.left:            {then: {near: pi}, sign: y,
                               why: "The standard asks for an approximation to a multiple of pi, and gives no bound."}
      floats.vertical:        {then: {near: pi / 2}, sign: y,
                               why: "The standard asks for an approximation to a multiple of pi, and gives no bound."}
      floats.inexact_wide:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-126}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
      floats.inexact_float64:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1022}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
    agreed:
      array-api: [floats.nan, floats.right]

  pow:
    source: array-api
    rows:
      floats.snan:
        {when: [{y: zero}, {x: +one}], then: {one_of: [1, nan]},
         why: "The standard gives 1 for any NaN to the power 0, and IEEE 754 gives NaN for a signalling one."}
      floats.base_one:        {y: nan, then: unspecified, why: The special cases leave out 1 to the power NaN.}
      floats.subnormal:       {before: nan, some: subnormal, then: unspecified,
                               why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      floats.exact:
        - out: float32
          then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-126}]}
          why: The approximation is left to the library, and a subnormal result may be flushed.
          source: array-api-accuracy
        - out: float64
          then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1022}]}
          why: The approximation is left to the library, and a subnormal result may be flushed.
          source: array-api-accuracy
      floats.inexact_wide:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-126}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
      floats.inexact_float64:
        then: {one_of: [approximate, {ulps: 0, absolute: 0x1p-1022}]}
        why: The approximation is left to the library, and a subnormal result may be flushed.
        source: array-api-accuracy
      integers.zero_to_negative:  {then: unspecified, why: The result for a negative integer exponent is unspecified.}
      integers.unit_to_negative:  {then: unspecified, why: The result for a negative integer exponent is unspecified.}
      integers.negative_exponent: {then: unspecified, why: The result for a negative integer exponent is unspecified.}
      integers.overflow:          {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api:
        [floats.snan, floats.zero_exponent, floats.base_one, floats.nan, floats.minus_one_to_inf, floats.grows_to_inf,
         floats.shrinks_to_zero, floats.odd_pole, floats.pole, floats.odd_zero, floats.zero, floats.negative_base,
         integers.in_range]
      array-api-ieee: floats.overflow

  # Reductions

  reduce_max:
    source: array-api-statistics
    dtypes: {x: numbers}
    rows:
      all.empty: {then: unspecified, why: With no elements a library may raise an error or return any value.}
      all.nan:   {then: nan}
    agreed:
      array-api-statistics: all.numbers

  reduce_min:
    source: array-api-statistics
    dtypes: {x: numbers}
    rows:
      all.empty: {then: unspecified, why: With no elements a library may raise an error or return any value.}
      all.nan:   {then: nan}
    agreed:
      array-api-statistics: all.numbers

  argmax:
    source: array-api-searching
    dtypes: {x: numbers}
    attributes:
      select_last_index: absent
    rows:
      all.empty:     {then: unspecified, why: The text does not cover this.}
      all.first_nan: {then: unspecified, why: The text does not cover this.}
    agreed:
      array-api-searching: all.first

  argmin:
    source: array-api-searching
    dtypes: {x: numbers}
    attributes:
      select_last_index: absent
    rows:
      all.empty:     {then: unspecified, why: The text does not cover this.}
      all.first_nan: {then: unspecified, why: The text does not cover this.}
    agreed:
      array-api-searching: all.first

  reduce_any:
    source: array-api-utility
    rows:
      all.normal: {before: some, x: [normal, inf], then: true}
      all.some:   {then: unspecified, why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api-utility: [all.empty, all.nan, all.none]

  reduce_all:
    source: array-api-utility
    rows:
      all.subnormal: {before: nan, x: subnormal, then: unspecified,
                      why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
    agreed:
      array-api-utility: [all.empty, all.zero, all.nan, all.every]

  cast:
    source: array-api-astype
    attributes:
      saturate: absent
      rounding: absent
    rows:
      to_bool.subnormal: {before: zero, some: subnormal, then: unspecified,
                          why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      float_to_int.nan:      {then: unspecified, why: NaN and infinity to an integer are left to the library.}
      float_to_int.pos_inf:  {then: unspecified, why: NaN and infinity to an integer are left to the library.}
      float_to_int.neg_inf:  {then: unspecified, why: NaN and infinity to an integer are left to the library.}
      float_to_int.too_high: {then: unspecified, why: The text does not cover a value out of range.}
      float_to_int.too_low:  {then: unspecified, why: The text does not cover a value out of range.}
      float_to_int.in_range:
        - {value: fringe, then: unspecified, why: The text does not cover a value out of range.}
        - {value: [inexact, underflow], then: neighbour, why: The text names no rounding.}
      int_to_int.out_of_range: {then: unspecified, why: The text does not cover a value out of range.}
      to_float.subnormal: {before: inf, some: subnormal, then: unspecified,
                           why: Libraries may vary in their support for subnormals., source: array-api-accuracy}
      to_float.exact:
        {dtypes: {x: float64}, out: float32, then: {ulps: 0, absolute: 0x1p-126},
         why: "The result is correctly rounded, but a subnormal one may be flushed.", source: array-api-accuracy}
      to_float.inexact:
        - {dtypes: {x: ints}, value: any, then: neighbour, why: The text names no rounding.}
        - {dtypes: {x: float64}, value: any, then: {one_of: [neighbour, {ulps: 0, absolute: 0x1p-126}]},
           why: "The text names no rounding, and a subnormal result may be flushed."}
    agreed:
      array-api-astype:
        [to_bool.zero, to_bool.nan, to_bool.other, float_to_int.in_range, int_to_int.in_range, to_float.exact]
      array-api-ieee: [to_float.nan, to_float.inf, to_float.zero, to_float.overflow]

  # Sums. The special cases are those of adding or multiplying one element after another.

  reduce_sum:
    source: array-api-statistics
    about: &cast_first >-
      With another `dtype` the input is cast first. So only a result that holds every input is described.
    dtypes: &widened
      - {x: numbers, out: x}
      - {x: float32, out: float64}
      - {x: [int8, int16, int32], out: int64}
      - {x: [uint8, uint16, uint32], out: uint64}
    works_in: &in_result {out: float64, dtype: float64}
    flush_subnormals: floats
    rows:
      integers.overflow: &overflow_left_open {then: unspecified, why: The standard leaves integer overflow to the library.}
    agreed:
      array-api-statistics:
        [floats.empty, floats.nan, floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.neg_zeros,
         integers.empty, integers.in_range]
      array-api-sums: &finite [floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  cumulative_sum:
    source: array-api-statistics
    about: *cast_first
    dtypes: *widened
    works_in: *in_result
    flush_subnormals: floats
    rows:
      integers.overflow: *overflow_left_open
    agreed:
      array-api-statistics:
        [floats.nan, floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.neg_zeros, integers.in_range]
      array-api-sums: *finite

  reduce_prod:
    source: array-api-statistics
    about: *cast_first
    dtypes: *widened
    works_in: *in_result
    flush_subnormals: floats
    rows:
      integers.overflow: *overflow_left_open
    agreed:
      array-api-statistics:
        [floats.empty, floats.nan, floats.zero_times_inf, floats.inf, integers.empty, integers.in_range]
      array-api-sums: *finite

  reduce_mean:
    source: array-api-statistics
    dtypes: {x: floats, out: x}
    flush_subnormals: floats
    rows:
      floats.empty: {then: nan}
    agreed:
      array-api-statistics: floats.nan
      array-api-sums:
        [floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.neg_zeros, floats.overflow, floats.exact_zero,
         floats.exact, floats.inexact]

  reduce_l1: &norm
    source: array-api-norms
    dtypes: {x: floats, out: x}
    flush_subnormals: floats
    agreed:
      array-api-norms:
        [floats.empty, floats.nan, floats.inf, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  reduce_l2: *norm

  vecdot: &products
    source: array-api-linear-algebra
    about: The standard has no addend.
    dtypes: {x: numbers, y: x, out: x}
    flush_subnormals: floats
    rows:
      integers.overflow: *overflow_left_open
    agreed:
      array-api-linear-algebra: [integers.empty, integers.in_range]
      array-api-sums:
        [floats.nan, floats.zero_times_inf, floats.opposite_infs, floats.pos_inf, floats.neg_inf, floats.empty_zero,
         floats.empty, floats.neg_zeros, floats.overflow, floats.exact_zero, floats.exact, floats.inexact]

  matmul: *products
