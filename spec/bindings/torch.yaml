# yaml-language-server: $schema=../../schema/bindings.schema.json
# torch.compile compiles these same calls, and ExecuTorch exports them.
# `aliases` are further names that a user may type. `torch.NAME` stands for `aten.NAME` too.
format: 1
system: torch
ops:
  abs: {call: torch.abs, aliases: torch.absolute}
  acos: {call: torch.acos, aliases: torch.arccos}
  acosh: {call: torch.acosh, aliases: torch.arccosh}
  add: {call: torch.add}
  argmax: {call: torch.argmax, with: {dim: -1}, attributes: {select_last_index: false}}
  argmin: {call: torch.argmin, with: {dim: -1}, attributes: {select_last_index: false}}
  asin: {call: torch.asin, aliases: torch.arcsin}
  asinh: {call: torch.asinh, aliases: torch.arcsinh}
  atan: {call: torch.atan, aliases: torch.arctan}
  atan2: {call: torch.atan2, aliases: torch.arctan2}
  atanh: {call: torch.atanh, aliases: torch.arctanh}
  bitwise_and: {call: torch.bitwise_and}
  bitwise_invert: {call: torch.bitwise_not}
  bitwise_left_shift: {call: torch.bitwise_left_shift}
  bitwise_or: {call: torch.bitwise_or}
  bitwise_right_shift: {call: torch.bitwise_right_shift}
  bitwise_xor: {call: torch.bitwise_xor}
  cast: {call: torch.Tensor.to, aliases: [aten.to, aten._to_copy], args: [x, out], attributes: {saturate: false}}
  cast_like: {call: torch.Tensor.type_as, aliases: aten.type_as, attributes: {saturate: false}}
  ceil: {call: torch.ceil}
  celu: {call: torch.nn.functional.celu, aliases: aten.celu, attributes: {alpha: {as: alpha}}}
  clip: {call: torch.clamp, aliases: torch.clip}
  copysign: {call: torch.copysign}
  cos: {call: torch.cos}
  cosh: {call: torch.cosh}
  dequantize:
    call: torch.Tensor.dequantize
    aliases: torch.dequantize
    dtypes: {scale: float32}
    args:
      - call: torch._make_per_channel_quantized_tensor
        args:
          - x
          - &scales {call: torch.Tensor.double, args: [scale]}
          - &zero_points {call: torch.Tensor.long, args: [zero_point]}
          - 0
  divide: {call: torch.divide, aliases: [torch.div, torch.true_divide]}
  elu: {call: torch.nn.functional.elu, aliases: aten.elu, attributes: {alpha: {as: alpha}}}
  equal: {call: torch.eq}
  erf: {call: torch.erf}
  erfc: {call: torch.erfc}
  exp: {call: torch.exp}
  exp2: {call: torch.exp2}
  expm1: {call: torch.expm1}
  floor: {call: torch.floor}
  floor_divide: {call: torch.floor_divide, aliases: [aten.div.Tensor_mode, aten.div.Scalar_mode, aten.div.out_mode]}
  fmax: {call: torch.fmax}
  fmin: {call: torch.fmin}
  fmod: {call: torch.fmod}
  frexp: {call: torch.frexp}
  gelu: {call: torch.nn.functional.gelu, aliases: aten.gelu, attributes: {approximate: {as: approximate}}}
  greater: {call: torch.greater, aliases: torch.gt}
  greater_equal: {call: torch.greater_equal, aliases: torch.ge}
  hard_sigmoid: {call: torch.nn.functional.hardsigmoid, aliases: aten.hardsigmoid, attributes: {alpha: 0.16666667, beta: 0.5}}
  hard_swish: {call: torch.nn.functional.hardswish, aliases: aten.hardswish}
  hypot: {call: torch.hypot}
  isfinite: {call: torch.isfinite}
  isinf:
    - {call: torch.isinf, attributes: {detect_positive: true, detect_negative: true}}
    - {call: torch.isposinf, attributes: {detect_positive: true, detect_negative: false}}
    - {call: torch.isneginf, attributes: {detect_positive: false, detect_negative: true}}
  isnan: {call: torch.isnan}
  ldexp: {call: torch.ldexp}
  leaky_relu: {call: torch.nn.functional.leaky_relu, aliases: aten.leaky_relu, attributes: {alpha: {as: negative_slope}}}
  less: {call: torch.less, aliases: torch.lt}
  less_equal: {call: torch.less_equal, aliases: torch.le}
  log: {call: torch.log}
  log10: {call: torch.log10}
  log1p: {call: torch.log1p}
  log2: {call: torch.log2}
  log_sigmoid: {call: torch.nn.functional.logsigmoid, aliases: aten.log_sigmoid}
  logaddexp: {call: torch.logaddexp}
  logical_and: {call: torch.logical_and}
  logical_not: {call: torch.logical_not}
  logical_or: {call: torch.logical_or}
  logical_xor: {call: torch.logical_xor}
  maximum: {call: torch.maximum, aliases: torch.max}
  minimum: {call: torch.minimum, aliases: torch.min}
  mish: {call: torch.nn.functional.mish, aliases: aten.mish}
  multiply: {call: torch.multiply, aliases: torch.mul}
  nan_to_num:  # an infinity's default depends on the dtype, so it cannot be passed
    - {call: torch.nan_to_num, attributes: {nan: {as: nan}}}
    - {call: torch.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}}}
    - {call: torch.nan_to_num, attributes: {nan: {as: nan}, neginf: {as: neginf}}}
    - {call: torch.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}, neginf: {as: neginf}}}
  negative: {call: torch.negative, aliases: torch.neg}
  nextafter: {call: torch.nextafter}
  not_equal: {call: torch.not_equal, aliases: torch.ne}
  pow: {call: torch.pow}
  prelu: {call: torch._prelu_kernel, aliases: torch.prelu}  # what prelu calls once it has shaped the slopes
  quantize:
    - call: torch.Tensor.int_repr
      aliases: torch.quantize_per_channel
      dtypes: {scale: float32, out: int8}
      attributes: {saturate: [true, false]}
      args: [{call: torch.quantize_per_channel, args: [x, *scales, *zero_points, 0, {name: torch.qint8}]}]
    - call: torch.Tensor.int_repr
      aliases: torch.quantize_per_channel
      dtypes: {scale: float32, out: uint8}
      attributes: {saturate: [true, false]}
      args: [{call: torch.quantize_per_channel, args: [x, *scales, *zero_points, 0, {name: torch.quint8}]}]
    - call: torch.Tensor.int_repr
      aliases: torch.quantize_per_channel
      dtypes: {scale: float32, out: int32}
      attributes: {saturate: [true, false]}
      args: [{call: torch.quantize_per_channel, args: [x, *scales, *zero_points, 0, {name: torch.qint32}]}]
  reciprocal: {call: torch.reciprocal}
  reduce_all: {call: torch.all, with: {dim: -1}}
  reduce_any: {call: torch.any, with: {dim: -1}}
  reduce_max: {call: torch.amax, aliases: torch.max, with: {dim: -1}}
  reduce_min: {call: torch.amin, aliases: torch.min, with: {dim: -1}}
  relu: {call: torch.relu}
  remainder: {call: torch.remainder}
  round: {call: torch.round}
  rsqrt: {call: torch.rsqrt}
  selu: {call: torch.nn.functional.selu, aliases: aten.selu}
  shrink:
    - {call: torch.nn.functional.hardshrink, aliases: aten.hardshrink, attributes: {lambd: {as: lambd}, bias: 0}}
    - {call: torch.nn.functional.softshrink, aliases: aten.softshrink, attributes: {lambd: 0.5, bias: 0.5}}
  sigmoid: {call: torch.sigmoid}
  sign: {call: torch.sign}
  signbit: {call: torch.signbit}
  silu: {call: torch.nn.functional.silu, aliases: aten.silu}
  sin: {call: torch.sin}
  sinh: {call: torch.sinh}
  softplus: {call: torch.nn.functional.softplus, aliases: aten.softplus}
  softsign: {call: torch.nn.functional.softsign}
  sqrt: {call: torch.sqrt}
  square: {call: torch.square}
  subtract: {call: torch.subtract, aliases: torch.sub}
  tan: {call: torch.tan}
  tanh: {call: torch.tanh}
  thresholded_relu: {call: torch.nn.functional.threshold, aliases: aten.threshold, with: {threshold: 1, value: 0}, attributes: {alpha: {as: threshold}}}
  trunc: {call: torch.trunc, aliases: torch.fix}
  trunc_divide:
    call: torch.div
    aliases: [aten.div.Tensor_mode, aten.div.Scalar_mode, aten.div.out_mode]
    with: {rounding_mode: trunc}
  where: {call: torch.where}

  # Sums
  cumulative_sum: {call: torch.cumsum, axis_as: dim, out_as: dtype}
  layer_norm: {call: torch.nn.functional.layer_norm, aliases: [aten.layer_norm, aten.native_layer_norm], args: [x, shape], attributes: {epsilon: {as: eps}}}
  log_softmax: {call: torch.log_softmax, aliases: aten._log_softmax, axis_as: dim}
  matmul:
    - {call: torch._int_mm, dtypes: {x: [int8, uint8], y: int8, out: int32}}
    - {call: torch.matmul, aliases: [torch.mm, torch.bmm]}
    - {call: torch.addmm, args: [addend, x, y]}
  reduce_l1: {call: torch.linalg.vector_norm, aliases: aten.linalg_vector_norm, with: {ord: 1}, axis_as: dim}
  reduce_l2: {call: torch.linalg.vector_norm, aliases: aten.linalg_vector_norm, with: {ord: 2}, axis_as: dim}
  reduce_logsumexp: {call: torch.logsumexp, axis_as: dim}
  reduce_mean: {call: torch.mean, axis_as: dim, out_as: dtype}
  reduce_prod: {call: torch.prod, axis_as: dim, out_as: dtype}
  reduce_sum: {call: torch.sum, axis_as: dim, out_as: dtype}
  rms_norm:
    - {call: torch.nn.functional.rms_norm, aliases: aten.rms_norm, args: [x, shape], with: {eps: 1e-5}, attributes: {epsilon: {as: eps}}}
  softmax: {call: torch.softmax, aliases: aten._softmax, axis_as: dim}
  vecdot: {call: torch.linalg.vecdot, aliases: aten.linalg_vecdot, axis_as: dim}
