format: 1
symbols:
  negate_head: {op: negative, from: float32}
  abs_head: {op: abs, from: float64}
  copysign_head: {op: copysign, from: float32}
  relu_head: {op: relu, from: float32}
  sqrt_other_nan_in_head: {op: sqrt, from: float32}
  total_after_head: {op: reduce_sum, from: float32}
  largest_after_head: {op: reduce_max, from: int32}
  invert_by_tiles: {op: bitwise_invert, from: uint16}
  least_by_tiles: {op: reduce_min, from: int16}
  square_at_least_once: {op: square, from: uint8}
  floor_of_odd_bits: {op: floor, from: float32}
