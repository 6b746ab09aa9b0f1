# yaml-language-server: $schema=../../schema/bindings.schema.json
format: 1
system: numpy
ops:
  abs: {call: numpy.abs}
  acos: {call: numpy.acos}
  acosh: {call: numpy.acosh}
  add: {call: numpy.add}
  argmax: {call: numpy.argmax, with: {axis: -1}, attributes: {select_last_index: false}}
  argmin: {call: numpy.argmin, with: {axis: -1}, attributes: {select_last_index: false}}
  asin: {call: numpy.asin}
  asinh: {call: numpy.asinh}
  atan: {call: numpy.atan}
  atan2: {call: numpy.atan2}
  atanh: {call: numpy.atanh}
  bitwise_and: {call: numpy.bitwise_and}
  bitwise_invert: {call: numpy.bitwise_invert}
  bitwise_left_shift: {call: numpy.bitwise_left_shift}
  bitwise_or: {call: numpy.bitwise_or}
  bitwise_right_shift: {call: numpy.bitwise_right_shift}
  bitwise_xor: {call: numpy.bitwise_xor}
  cast: {call: numpy.ndarray.astype, args: [x, out], attributes: {saturate: false}}
  cbrt: {call: numpy.cbrt}
  ceil: {call: numpy.ceil}
  clip: {call: numpy.clip}
  copysign: {call: numpy.copysign}
  cos: {call: numpy.cos}
  cosh: {call: numpy.cosh}
  divide: {call: numpy.divide}
  equal: {call: numpy.equal}
  exp: {call: numpy.exp}
  exp2: {call: numpy.exp2}
  expm1: {call: numpy.expm1}
  floor: {call: numpy.floor}
  floor_divide: {call: numpy.floor_divide}
  fmax: {call: numpy.fmax}
  fmin: {call: numpy.fmin}
  fmod: {call: numpy.fmod}
  frexp: {call: numpy.frexp}
  greater: {call: numpy.greater}
  greater_equal: {call: numpy.greater_equal}
  hypot: {call: numpy.hypot}
  isfinite: {call: numpy.isfinite}
  isinf:
    - {call: numpy.isinf, attributes: {detect_positive: true, detect_negative: true}}
    - {call: numpy.isposinf, attributes: {detect_positive: true, detect_negative: false}}
    - {call: numpy.isneginf, attributes: {detect_positive: false, detect_negative: true}}
  isnan: {call: numpy.isnan}
  ldexp: {call: numpy.ldexp}
  less: {call: numpy.less}
  less_equal: {call: numpy.less_equal}
  log: {call: numpy.log}
  log10: {call: numpy.log10}
  log1p: {call: numpy.log1p}
  log2: {call: numpy.log2}
  logaddexp: {call: numpy.logaddexp}
  logical_and: {call: numpy.logical_and}
  logical_not: {call: numpy.logical_not}
  logical_or: {call: numpy.logical_or}
  logical_xor: {call: numpy.logical_xor}
  maximum: {call: numpy.maximum}
  minimum: {call: numpy.minimum}
  multiply: {call: numpy.multiply}
  nan_to_num:  # the defaults of posinf and neginf are float64's limits, which must not be passed
    - {call: numpy.nan_to_num, attributes: {nan: {as: nan}}}
    - {call: numpy.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}}}
    - {call: numpy.nan_to_num, attributes: {nan: {as: nan}, neginf: {as: neginf}}}
    - {call: numpy.nan_to_num, attributes: {nan: {as: nan}, posinf: {as: posinf}, neginf: {as: neginf}}}
  negative: {call: numpy.negative}
  nextafter: {call: numpy.nextafter}
  not_equal: {call: numpy.not_equal}
  pow: {call: numpy.pow}
  reciprocal: {call: numpy.reciprocal}
  reduce_all: {call: numpy.all, with: {axis: -1}}
  reduce_any: {call: numpy.any, with: {axis: -1}}
  reduce_max: {call: numpy.max, with: {axis: -1}}
  reduce_min: {call: numpy.min, with: {axis: -1}}
  remainder: {call: numpy.remainder}
  round: {call: numpy.round}
  sign: {call: numpy.sign}
  signbit: {call: numpy.signbit}
  sin: {call: numpy.sin}
  sinh: {call: numpy.sinh}
  sqrt: {call: numpy.sqrt}
  square: {call: numpy.square}
  subtract: {call: numpy.subtract}
  tan: {call: numpy.tan}
  tanh: {call: numpy.tanh}
  trunc: {call: numpy.trunc}
  where: {call: numpy.where}

  # Sums
  cumulative_sum: {call: numpy.cumsum, axis_as: axis, out_as: dtype}
  matmul:
    - {call: numpy.matmul, dtypes: {x: bfloat16, y: bfloat16, out: float32}}  # ml_dtypes' own loop gives float32
    - {call: numpy.matmul, kinds: [int, uint], out_as: dtype}
    - {call: numpy.matmul}
  reduce_l1: {call: numpy.linalg.vector_norm, axis_as: axis, with: {ord: 1}}
  reduce_l2: {call: numpy.linalg.vector_norm, axis_as: axis}
  reduce_mean:
    - {call: numpy.mean, axis_as: axis}  # only without `dtype` does it sum float16 in float32
    - {call: numpy.mean, axis_as: axis, out_as: dtype}
  reduce_prod: {call: numpy.prod, axis_as: axis, out_as: dtype}
  reduce_sum: {call: numpy.sum, axis_as: axis, out_as: dtype}
  vecdot:
    - {call: numpy.vecdot, axis_as: axis, dtypes: {x: bfloat16, y: bfloat16, out: float32}}
    - {call: numpy.vecdot, axis_as: axis, kinds: [int, uint], out_as: dtype}
    - {call: numpy.vecdot, axis_as: axis}
