# yaml-language-server: $schema=../schema/blocks.schema.json
format: 1

# The ops that every format is made of. Their rows say what becomes of zero, NaN and infinity.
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
