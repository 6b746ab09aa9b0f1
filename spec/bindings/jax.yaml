# yaml-language-server: $schema=../../schema/bindings.schema.json
format: 1
system: jax
ops:
  abs: {call: jax.numpy.abs}
  acos: {call: jax.numpy.acos}
  acosh: {call: jax.numpy.acosh}
  add: {call: jax.numpy.add}
  argmax: {call: jax.numpy.argmax, with: {axis: -1}, attributes: {select_last_index: false}}
  argmin: {call: jax.numpy.argmin, with: {axis: -1}, attributes: {select_last_index: false}}
  asin: {call: jax.numpy.asin}
  asinh: {call: jax.numpy.asinh}
  atan: {call: jax.numpy.atan}
  atan2: {call: jax.numpy.atan2}
  atanh: {call: jax.numpy.atanh}
  bitwise_and: {call: jax.numpy.bitwise_and}
  bitwise_invert: {call: jax.numpy.bitwise_invert}
  bitwise_left_shift: {call: jax.numpy.bitwise_left_shift}
  bitwise_or: {call: jax.numpy.bitwise_or}
  bitwise_right_shift: {call: jax.numpy.bitwise_right_shift}
  bitwise_xor: {call: jax.numpy.bitwise_xor}
  cast: {call: jax.numpy.astype, args: [x, out], attributes: {saturate: false}}
  cbrt: {call: jax.numpy.cbrt}
  ceil: {call: jax.numpy.ceil}
  celu: {call: jax.nn.celu, attributes: {alpha: {as: alpha}}}
  clip: {call: jax.numpy.clip}
  copysign: {call: jax.numpy.copysign}
  cos: {call: jax.numpy.cos}
  cosh: {call: jax.numpy.cosh}
  divide: {call: jax.numpy.divide}
  elu: {call: jax.nn.elu, attributes: {alpha: {as: alpha}}}
  equal: {call: jax.numpy.equal}
  erf: {call: jax.lax.erf}
  erfc: {call: jax.lax.erfc}
  exp: {call: jax.numpy.exp}
  exp2: {call: jax.numpy.exp2}
  expm1: {call: jax.numpy.expm1}
  floor: {call: jax.numpy.floor}
  floor_divide: {call: jax.numpy.floor_divide}
  fmax: {call: jax.numpy.fmax}
  fmin: {call: jax.numpy.fmin}
  fmod: {call: jax.numpy.fmod}
  frexp: {call: jax.numpy.frexp}
  gelu: {call: jax.nn.gelu, attributes: {approximate: {as: approximate, values: {none: false, tanh: true}}}}
  greater: {call: jax.numpy.greater}
  greater_equal: {call: jax.numpy.greater_equal}
  hard_sigmoid: {call: jax.nn.hard_sigmoid, attributes: {alpha: 0.16666667}}
  hard_swish: {call: jax.nn.hard_swish}
  hypot: {call: jax.numpy.hypot}
  isfinite: {call: jax.numpy.isfinite}
  isinf:
    - {call: jax.numpy.isinf, attributes: {detect_positive: true, detect_negative: true}}
    - {call: jax.numpy.isposinf, attributes: {detect_positive: true, detect_negative: false}}
    - {call: jax.numpy.isneginf, attributes: {detect_positive: false, detect_negative: true}}
  isnan: {call: jax.numpy.isnan}
  ldexp: {call: jax.numpy.ldexp}
  leaky_relu: {call: jax.nn.leaky_relu, attributes: {alpha: {as: negative_slope}}}
  less: {call: jax.numpy.less}
  less_equal: {call: jax.numpy.less_equal}
  log: {call: jax.numpy.log}
  log10: {call: jax.numpy.log10}
  log1p: {call: jax.numpy.log1p}
  log2: {call: jax.numpy.log2}
  log_sigmoid: {call: jax.nn.log_sigmoid}
  logaddexp: {call: jax.numpy.logaddexp}
  logical_and: {call: jax.numpy.logical_and}
  logical_not: {call: jax.numpy.logical_not}
  logical_or: {call: jax.numpy.logical_or}
  logical_xor: {call: jax.numpy.logical_xor}
  maximum: {call: jax.numpy.maximum}
  minimum: {call: jax.numpy.minimum}
  mish: {call: jax.nn.mish}
  multiply: {call: jax.numpy.multiply}
  nan_to_num:  # the defaults of posinf and neginf are float64's limits, which must not be passed
    - {call: jax.numpy.nan_to_num, attributes: {nan: {as: nan}}}
    - {call: jax.numpy.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}}}
    - {call: jax.numpy.nan_to_num, attributes: {nan: {as: nan}, neginf: {as: neginf}}}
    - {call: jax.numpy.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}, neginf: {as: neginf}}}
  negative: {call: jax.numpy.negative}
  nextafter: {call: jax.numpy.nextafter}
  not_equal: {call: jax.numpy.not_equal}
  pow: {call: jax.numpy.pow}
  prelu: {call: jax.nn.leaky_relu}
  reciprocal: {call: jax.numpy.reciprocal}
  reduce_all: {call: jax.numpy.all, with: {axis: -1}}
  reduce_any: {call: jax.numpy.any, with: {axis: -1}}
  reduce_max: {call: jax.numpy.max, with: {axis: -1}}
  reduce_min: {call: jax.numpy.min, with: {axis: -1}}
  relu: {call: jax.nn.relu}
  remainder: {call: jax.numpy.remainder}
  round: {call: jax.numpy.round}
  rsqrt: {call: jax.lax.rsqrt}
  selu: {call: jax.nn.selu}
  sigmoid: {call: jax.nn.sigmoid}
  sign: {call: jax.numpy.sign}
  signbit: {call: jax.numpy.signbit}
  silu: {call: jax.nn.silu}
  sin: {call: jax.numpy.sin}
  sinh: {call: jax.numpy.sinh}
  softplus: {call: jax.nn.softplus}
  softsign: {call: jax.nn.soft_sign}
  sqrt: {call: jax.numpy.sqrt}
  square: {call: jax.numpy.square}
  subtract: {call: jax.numpy.subtract}
  tan: {call: jax.numpy.tan}
  tanh: {call: jax.numpy.tanh}
  trunc: {call: jax.numpy.trunc}
  trunc_divide: {call: jax.lax.div, kinds: [int, uint]}
  where: {call: jax.numpy.where}

  # Sums
  cumulative_sum: {call: jax.numpy.cumsum, axis_as: axis, out_as: dtype}
  layer_norm: {call: jax.nn.standardize, axis_as: axis, attributes: {epsilon: {as: epsilon}}}
  log_softmax: {call: jax.nn.log_softmax, axis_as: axis}
  matmul: {call: jax.numpy.matmul, out_as: preferred_element_type}
  reduce_l1: {call: jax.numpy.linalg.vector_norm, axis_as: axis, with: {ord: 1}}
  reduce_l2: {call: jax.numpy.linalg.vector_norm, axis_as: axis}
  reduce_logsumexp: {call: jax.nn.logsumexp, axis_as: axis}
  reduce_mean:
    - {call: jax.numpy.mean, axis_as: axis}  # only without `dtype` does it sum 16-bit floats in float32
    - {call: jax.numpy.mean, axis_as: axis, out_as: dtype}
  reduce_prod:
    - {call: jax.numpy.prod, axis_as: axis, kinds: float}
    - {call: jax.numpy.prod, axis_as: axis, out_as: dtype}
  reduce_sum:
    - {call: jax.numpy.sum, axis_as: axis, kinds: float}
    - {call: jax.numpy.sum, axis_as: axis, out_as: dtype}
  softmax: {call: jax.nn.softmax, axis_as: axis}
  vecdot: {call: jax.numpy.vecdot, axis_as: axis, out_as: preferred_element_type}
