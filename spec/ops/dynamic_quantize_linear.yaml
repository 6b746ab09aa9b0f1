# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: dynamic_quantize_linear
origin: shipped
about: >-
  Quantises a whole tensor to uint8, with the scale and the zero point that fit its range, widened to hold zero.
  Each step rounds to float32.
inputs: [x, low, high]
reduced: {low: reduce_min, high: reduce_max}
results: [y, scale, zero_point]
typical:
  low: [-1, -3.7, 0, -127.5, -0.001]
  high: [1, 6, 0, 127.5, 255]

tables:
  scale:
    result: scale
    dtypes: {x: float32}
    steps: &scale
      bottom:  {op: minimum, inputs: [low, 0]}
      top:     {op: maximum, inputs: [high, 0]}
      span:    {op: subtract, inputs: [top, bottom]}
      ratio:   {op: divide, inputs: [span, 255]}
      is_flat: {op: equal, inputs: [span, 0]}
      scale:   {op: where, inputs: [is_flat, 1, ratio]}
    rows:
      nan:        {low: any, high: any, scale: nan, then: nan}
      not_finite: {when: &not_finite [{low: [nan, inf], high: any}, {low: any, high: [nan, inf]}], scale: any,
                   then: scale}
      finite:     {scale: any, then: scale}

  zero_point:
    result: zero_point
    dtypes: {x: float32, out: uint8}
    steps: &zero_point
      <<: *scale
      depth:      {op: negative, inputs: [bottom]}
      offset:     {op: divide, inputs: [depth, scale]}
      held:       {op: clip, inputs: [offset, 0, 255]}
      whole:      {op: round, inputs: [held]}
      zero_point: {op: cast, inputs: [whole], dtype: uint8}
    rows:
      not_finite: {when: *not_finite, then: zero_point}
      finite:     {then: zero_point}

  y:
    result: y
    dtypes: {x: float32, out: uint8}
    steps:
      <<: *zero_point
      y: {op: quantize, inputs: [x, scale, zero_point]}
    rows:
      not_finite: {when: *not_finite, then: y}
      finite:     {then: y}

examples:
  - {inputs: [0.5, -3, 2], from: float32, attributes: {result: y}}
  - {inputs: [0.5, -3, 2], from: float32, attributes: {result: scale}}
  - {inputs: [0.5, -3, 2], from: float32, attributes: {result: zero_point}}
