# yaml-language-server: $schema=../../schema/profile.schema.json
format: 1
profile: rounded-reciprocal
extends: default
about: >-
  The default, but a block quantiser may divide in float32, or multiply by a reciprocal that is rounded to
  float32. Each of these ways is worked out exactly, so a tie under a scale of 1 still has one result.

ops:
  block_quotient:
    tables:
      single:
        dtypes: {x: float32}
        steps:
          is_zero:  {op: equal, inputs: [scale, 0]}
          divisor:  {op: where, inputs: [is_zero, inf, scale]}
          quotient: {op: divide, inputs: [x, divisor]}
          inverse:  {op: divide, inputs: [1, divisor]}
          product:  {op: multiply, inputs: [x, inverse]}
        rows:
          either:
            scale: normal
            then: {one_of: [quotient, product]}
            why: The reciprocal of a subnormal scale may overflow, which is a fault and no rounding.
          nan:     {scale: any, quotient: nan, product: any, then: nan}
          divided: {scale: any, quotient: any, product: any, then: quotient}

  block_scale:
    tables:
      single_ratio:
        dtypes: {x: float32, limit: float32, factor: float32, out: [float8_e4m3fn, float32]}
        attributes: {rule: ratio}
        steps:
          magnitude: {op: abs, inputs: [x]}
          share:     {op: block_quotient, inputs: [magnitude, limit]}
          quotient:  {op: block_quotient, inputs: [share, factor]}
          single:    {op: cast, inputs: [quotient], dtype: out, attributes: {saturate: true}}
        value: abs(x) / (limit * factor)
        rows:
          overflow: {x: nonzero, limit: positive, factor: positive, single: any, value: out_of_range, then: max}
          either:   {x: nonzero, limit: positive, factor: positive, single: any, then: {one_of: [rounded, single]}}
          zero:
            limit: [zero, positive]
            factor: [zero, positive]
            single: any
            then: {first_held: [0, smallest]}
          nan: {x: any, limit: any, factor: any, single: any, then: nan}

  block_element:
    tables:
      single:
        about: Over the product of the scale and the factor, or times the factor's reciprocal over the scale.
        dtypes: {x: float32, scale: float8_e4m3fn, factor: float32, out: [float6, float4]}
        steps:
          wide:       {op: cast, inputs: [scale], dtype: x}
          divisor:    {op: multiply, inputs: [wide, factor]}
          quotient:   {op: block_quotient, inputs: [x, divisor]}
          divided:    {op: cast, inputs: [quotient], dtype: out}
          whole:      {op: divide, inputs: [1, factor]}
          inverse:    {op: block_quotient, inputs: [whole, wide]}
          product:    {op: multiply, inputs: [x, inverse]}
          multiplied: {op: cast, inputs: [product], dtype: out}
        rows:
          either:
            x: nonzero
            scale: nonzero
            factor: "> 0x1p-117 < 0x1p117"
            value: in_range
            then: {one_of: [rounded, divided, multiplied]}
            why: Past these factors, a divisor or its reciprocal may leave float32's normal range.
          include: block_element.to_float
