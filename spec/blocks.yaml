# yaml-language-server: $schema=../schema/blocks.schema.json
format: 1

# The ops of each format that has no steps of its own. Their rows say what becomes of zero, NaN and infinity.
recipe:
  inputs: [float32, float64]
  factor: float32
  magnitude: abs
  largest: reduce_max
  scale: block_scale
  element: block_element
  value: block_value

formats:
  mxfp8_e4m3: {size: 32, element: float8_e4m3fn, scale: float8_e8m0fnu, rule: floor, about: OCP MXFP8.}
  mxfp8_e5m2: {size: 32, element: float8_e5m2,   scale: float8_e8m0fnu, rule: floor, about: OCP MXFP8.}
  mxfp6_e2m3: {size: 32, element: float6_e2m3fn, scale: float8_e8m0fnu, rule: floor, about: OCP MXFP6.}
  mxfp6_e3m2: {size: 32, element: float6_e3m2fn, scale: float8_e8m0fnu, rule: floor, about: OCP MXFP6.}
  mxfp4:      {size: 32, element: float4_e2m1fn, scale: float8_e8m0fnu, rule: floor, about: OCP MXFP4.}

  mxint8:
    about: OCP MXINT8. An element counts 64ths, from -2 to 1.984375.
    size: 32
    element: int8
    unit: 0x1p-6
    scale: float8_e8m0fnu
    rule: floor

  nvfp4:
    about: NVIDIA's NVFP4. A scale for the tensor brings the blocks' scales into range.
    size: 16
    element: float4_e2m1fn
    scale: float8_e4m3fn
    rule: ratio
    tensor_rule: ratio
    source: nvfp4

  q8_0:
    about: ggml's Q8_0. The elements follow from the scale as it is before it is rounded to float16.
    size: 32
    element: int8
    scale: float16
    works_in: float32
    quantize:
      magnitude: {op: abs, inputs: [x]}
      largest:   {op: reduce_max, inputs: [magnitude]}
      step:      {op: block_quotient, inputs: [largest, highest]}
      scale:     {op: cast, inputs: [step], dtype: scale}
      inverse:   {op: block_quotient, inputs: [1, step]}
      product:   {op: multiply, inputs: [x, inverse]}
      element:   {op: cast, inputs: [product], dtype: element, attributes: {rounding: nearest_away}}
    dequantize:
      number: {op: cast, inputs: [element], dtype: float32}
      step:   {op: cast, inputs: [scale], dtype: float32}
      value:  {op: multiply, inputs: [number, step]}

  q4_0:
    about: ggml's Q4_0. The code 8 is zero, and the first element of the largest magnitude gets the code 0.
    size: 32
    element: uint4
    scale: float16
    works_in: float32
    quantize:
      magnitude: {op: abs, inputs: [x]}
      largest:   {op: argmax, inputs: [magnitude], pick: x}
      step:      {op: block_quotient, inputs: [largest, -8]}
      scale:     {op: cast, inputs: [step], dtype: scale}
      inverse:   {op: block_quotient, inputs: [1, step]}
      product:   {op: multiply, inputs: [x, inverse]}
      shifted:   {op: add, inputs: [product, 8.5]}
      element:   {op: cast, inputs: [shifted], dtype: element, attributes: {rounding: toward_zero}}
    dequantize:
      code:   {op: cast, inputs: [element], dtype: float32}
      number: {op: subtract, inputs: [code, 8]}
      step:   {op: cast, inputs: [scale], dtype: float32}
      value:  {op: multiply, inputs: [number, step]}

  nf4:
    about: >-
      QLoRA's NF4, as in bitsandbytes. A quotient takes the higher of two codes if it is past their midpoint,
      which is rounded to float32. The scales are not quantised again.
    size: 64
    element: nf4
    scale: float32
    works_in: float32
    quantize:
      magnitude: {op: abs, inputs: [x]}
      scale:     {op: reduce_max, inputs: [magnitude]}
      quotient:  {op: block_quotient, inputs: [x, scale]}
      below:     {op: cast, inputs: [quotient], dtype: element, attributes: {rounding: down}}
      above:     {op: cast, inputs: [quotient], dtype: element, attributes: {rounding: up}}
      low:       {op: cast, inputs: [below], dtype: float32}
      high:      {op: cast, inputs: [above], dtype: float32}
      total:     {op: add, inputs: [low, high]}
      middle:    {op: multiply, inputs: [total, 0.5]}
      is_past:   {op: greater, inputs: [quotient, middle]}
      level:     {op: where, inputs: [is_past, high, low]}
      element:   {op: cast, inputs: [level], dtype: element}
    dequantize: &times_scale
      number: {op: cast, inputs: [element], dtype: float32}
      value:  {op: multiply, inputs: [number, scale]}

  int4_g128:
    about: Groups with a zero point, as in torchao's asymmetric mapping. A group's range always takes in zero.
    size: 128
    element: int4
    scale: float32
    zero_point: element
    works_in: float32
    quantize:
      least:      {op: reduce_min, inputs: [x]}
      most:       {op: reduce_max, inputs: [x]}
      low:        {op: minimum, inputs: [least, 0]}
      high:       {op: maximum, inputs: [most, 0]}
      range:      {op: subtract, inputs: [high, low]}
      levels:     {op: subtract, inputs: [highest, lowest]}
      step:       {op: block_quotient, inputs: [range, levels]}
      scale:      {op: maximum, inputs: [step, 0x1p-126]}
      below:      {op: block_quotient, inputs: [low, scale]}
      whole:      {op: round, inputs: [below]}
      origin:     {op: subtract, inputs: [lowest, whole]}
      zero_point: {op: cast, inputs: [origin], dtype: zero_point}
      offset:     {op: cast, inputs: [zero_point], dtype: float32}
      inverse:    {op: block_quotient, inputs: [1, scale]}
      product:    {op: multiply, inputs: [x, inverse]}
      nearest:    {op: round, inputs: [product]}
      shifted:    {op: add, inputs: [nearest, offset]}
      element:    {op: cast, inputs: [shifted], dtype: element}
    dequantize:
      code:   {op: cast, inputs: [element], dtype: float32}
      offset: {op: cast, inputs: [zero_point], dtype: float32}
      number: {op: subtract, inputs: [code, offset]}
      value:  {op: multiply, inputs: [number, scale]}

  uint4_g128: {like: int4_g128, element: uint4, about: The same with codes from 0 to 15.}

  fp8_1x128:
    about: float8 with a float32 scale, as in torchao. The quotient is rounded to float32, and then to float8.
    size: 128
    element: float8_e4m3fn
    scale: float32
    works_in: float32
    quantize:
      magnitude: {op: abs, inputs: [x]}
      largest:   {op: reduce_max, inputs: [magnitude]}
      scale:     {op: block_quotient, inputs: [largest, highest]}
      quotient:  {op: block_quotient, inputs: [x, scale]}
      element:   {op: cast, inputs: [quotient], dtype: element, attributes: {saturate: true}}
    dequantize: *times_scale

  fp8_128x128: {like: fp8_1x128, size: [128, 128], about: The same with a scale for each tile.}
