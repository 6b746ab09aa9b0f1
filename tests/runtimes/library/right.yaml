format: 1
defaults: {in_place: true}
symbols:
  relu: {op: relu, from: float32}
  add: {op: add, from: float32}
  less: {op: less, from: int8}
  choose: {op: where, from: [bool, int16, int16]}
  flip_sign16:
    - {op: negative, from: float16}
    - {op: negative, from: bfloat16}
  negate_in_place: {op: negative, from: float64, args: [x, int n]}
  magnitude: {op: abs, from: float32, args: float x}
  clamp: {op: clip, from: float32, args: [x, out, n, float min, float max]}
  split: {op: frexp, from: float32}
  to_bfloat16: {op: cast, from: float32, to: bfloat16}
  leaky: {op: leaky_relu, from: float32, args: [x, out, n, alpha]}
  above_seven: {op: thresholded_relu, from: float32, attrs: {alpha: 7}}
  is_inf: {op: torch.isposinf, from: float32}
  widen_int4: {op: cast, from: int4, to: float32}
  wrap_to_int4: {op: cast, from: int8, to: int4}
  unpack_uint4: {op: cast, from: uint4, to: float32, packed: true}
  pack_uint4: {op: cast, from: uint8, to: uint4, packed: true}
  invert_by_vectors: {op: bitwise_invert, from: uint32, args: [bytes, x, out, null], over_read: 12, empty: false}
  invert_aligned: {op: bitwise_invert, from: uint8, align: 32}
  largest: {op: reduce_max, from: float32}
  least: {op: reduce_min, from: int8, args: [x, n], empty: false}
  index_of_largest: {op: argmax, from: uint8, args: [x, n]}
  index_of_least: {op: argmin, from: uint8, status: true}
  total: {op: reduce_sum, from: float32, args: [x, n]}
  dot: {op: vecdot, from: float32}
  running_total: {op: cumulative_sum, from: float32}
  product: {op: matmul, from: float32}
  product_of_integers: {op: matmul_integer, from: [uint8, int8]}
