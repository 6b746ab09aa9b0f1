# yaml-language-server: $schema=../../schema/bindings.schema.json
# For every system that runs ONNX models, and for the audit.
format: 1
system: onnx
ops:
  abs: {node: Abs}
  acos: {node: Acos}
  acosh: {node: Acosh}
  add: {node: Add}
  argmax:
    - {node: ArgMax, attributes: {select_last_index: false}}  # the only behaviour before opset 12
    - {node: ArgMax, attributes: {select_last_index: {as: select_last_index}}}
  argmin:
    - {node: ArgMin, attributes: {select_last_index: false}}  # the only behaviour before opset 12
    - {node: ArgMin, attributes: {select_last_index: {as: select_last_index}}}
  asin: {node: Asin}
  asinh: {node: Asinh}
  atan: {node: Atan}
  atanh: {node: Atanh}
  bitwise_and: {node: BitwiseAnd}
  bitwise_invert: {node: BitwiseNot}
  bitwise_left_shift: {node: BitShift, with: {direction: LEFT}}
  bitwise_or: {node: BitwiseOr}
  bitwise_right_shift: {node: BitShift, with: {direction: RIGHT}}
  bitwise_xor: {node: BitwiseXor}
  cast:
    - &cast
      node: [Cast, CastLike]
      out_as: to
      free: [saturate, round_mode]
      dtypes: {out: float8_e8m0fnu}
      attributes:
        saturate: {as: saturate}
        rounding: {as: round_mode, values: {up: up, down: down, nearest_even: nearest}}
    - {<<: *cast, dtypes: {out: &float8 [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]},
       attributes: {saturate: {as: saturate}}}
    - {<<: *cast, dtypes: {}, ignored: saturate, attributes: {saturate: {as: saturate}}}
    # Outside float8 there is no choice: a format with no infinity saturates, and no other does.
    - {<<: *cast, dtypes: {out: [float4_e2m1fn, float6_e2m3fn, float6_e3m2fn]}, attributes: {saturate: [true, false]}}
    - {<<: *cast, dtypes: {}, attributes: {saturate: false}}
  cast_like:
    - &cast_like
      node: CastLike
      free: [saturate]
      dtypes: {out: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0fnu]}
      attributes: {saturate: {as: saturate}}
    - {<<: *cast_like, dtypes: {}, ignored: saturate}
    - {<<: *cast_like, dtypes: {out: float4_e2m1fn}, attributes: {saturate: [true, false]}}
    - {<<: *cast_like, dtypes: {}, attributes: {saturate: false}}
  ceil: {node: Ceil}
  celu: {node: Celu, attributes: {alpha: {as: alpha}}}
  clip: {node: Clip, scalars: [min, max], free: [min, max]}
  cos: {node: Cos}
  cosh: {node: Cosh}
  dequantize: {node: DequantizeLinear, per_axis: axis, free: [block_size, output_dtype]}
  divide: {node: Div, kinds: float}
  dynamic_quantize_linear: {node: DynamicQuantizeLinear}
  elu: {node: Elu, attributes: {alpha: {as: alpha}}}
  equal: {node: Equal}
  erf: {node: Erf}
  exp: {node: Exp}
  expm1: {node: Expm1}
  floor: {node: Floor}
  fmod: {node: Mod, with: {fmod: 1}}
  geglu: {node: GeGLU, attributes: {approximate: {as: approximate}}}
  gelu: {node: Gelu, attributes: {approximate: {as: approximate}}}
  greater: {node: Greater}
  greater_equal: {node: GreaterOrEqual}
  hard_sigmoid: {node: HardSigmoid, attributes: {alpha: {as: alpha}, beta: {as: beta}}}
  hard_swish: {node: HardSwish}
  isinf:
    node: IsInf
    attributes: {detect_positive: {as: detect_positive}, detect_negative: {as: detect_negative}}
  isnan: {node: IsNaN}
  leaky_relu: {node: LeakyRelu, attributes: {alpha: {as: alpha}}}
  less: {node: Less}
  less_equal: {node: LessOrEqual}
  log: {node: Log}
  log1p: {node: Log1p}
  logical_and: {node: And}
  logical_not: {node: Not}
  logical_or: {node: Or}
  logical_xor: {node: Xor}
  maximum: {node: Max}
  minimum: {node: Min}
  mish: {node: Mish}
  multiply: {node: Mul}
  negative: {node: Neg}
  pow: {node: Pow}
  prelu: {node: PRelu}
  quantize:
    - &quantize
      node: QuantizeLinear
      per_axis: axis
      free: [block_size, output_dtype, saturate]
      dtypes: {out: *float8}
      attributes: {saturate: {as: saturate}}
    - {<<: *quantize, dtypes: {}, ignored: saturate}
    - {<<: *quantize, dtypes: {}, attributes: {saturate: [true, false]}}  # outside float8 it always saturates
  reciprocal: {node: Reciprocal}
  reduce_max: {node: ReduceMax}
  reduce_min: {node: ReduceMin}
  relu: {node: Relu}
  remainder: {node: Mod, with: {fmod: 0}}
  round: {node: Round}
  selu: {node: Selu, attributes: {alpha: {as: alpha}, gamma: {as: gamma}}}
  shrink: {node: Shrink, attributes: {lambd: {as: lambd}, bias: {as: bias}}}
  sigmoid: {node: Sigmoid}
  sign: {node: Sign}
  silu: {node: Swish, attributes: {alpha: {as: alpha}}}
  sin: {node: Sin}
  sinh: {node: Sinh}
  softplus: {node: Softplus}
  softsign: {node: Softsign}
  sqrt: {node: Sqrt}
  subtract: {node: Sub}
  swiglu: {node: SwiGLU, attributes: {alpha: {as: alpha}}}
  tan: {node: Tan}
  tanh: {node: Tanh}
  thresholded_relu: {node: ThresholdedRelu, attributes: {alpha: {as: alpha}}}
  trunc_divide: {node: Div, kinds: [int, uint]}
  where: {node: Where}

  # Max and Min of any number of inputs. `maximum` and `minimum` above are the same nodes with two.
  max: {node: Max}
  min: {node: Min}

  # Sums
  cumulative_sum: {node: CumSum, axis_as: axis}
  layer_norm: {node: LayerNormalization, args: [x, {filled: 1}], attributes: {epsilon: {as: epsilon}}}
  log_softmax: [{node: LogSoftmax, axis_as: axis, since: 13}, {node: LogSoftmax}]
  matmul:
    - {node: MatMulInteger, dtypes: {x: [int8, uint8], out: int32}}
    - {node: MatMul}
    - {node: Gemm, args: [x, y, addend]}
  matmul_integer: {node: MatMulInteger}
  mean: {node: Mean}
  reduce_l1: {node: ReduceL1, axis_as: axes}
  reduce_l2: {node: ReduceL2, axis_as: axes}
  reduce_log_sum: {node: ReduceLogSum, axis_as: axes}
  reduce_logsumexp: {node: ReduceLogSumExp, axis_as: axes}
  reduce_mean: {node: ReduceMean, axis_as: axes}
  reduce_prod: {node: ReduceProd, axis_as: axes}
  reduce_sum: {node: ReduceSum, axis_as: axes}
  reduce_sum_square: {node: ReduceSumSquare, axis_as: axes}
  rms_norm: {node: RMSNormalization, args: [x, {filled: 1}], attributes: {epsilon: {as: epsilon}}}
  softmax: [{node: Softmax, axis_as: axis, since: 13}, {node: Softmax}]  # it used to take all later axes too
  sum: {node: Sum}
  vecdot: {node: Einsum, with: {equation: "ij,ij->i"}}
