format: 1
symbols:
  reads_after_x: {op: bitwise_and, from: int8}
  reads_after_y: {op: bitwise_and, from: int16}
  reads_after_out: {op: bitwise_and, from: int32, over_read: 16}
  reads_before_x: {op: bitwise_and, from: int64}
  reads_before_y: {op: bitwise_and, from: uint8}
  reads_before_out: {op: bitwise_and, from: uint16}
  writes_after_out: {op: bitwise_and, from: uint32}
  writes_before_out: {op: bitwise_and, from: uint64}
  writes_after_y: {op: bitwise_or, from: int8}
  writes_before_x: {op: bitwise_or, from: int16}
  changes_y: {op: bitwise_or, from: int32}
  reads_17_bytes_on: {op: bitwise_or, from: uint8, over_read: 16}
  writes_where_it_may_read: {op: bitwise_or, from: uint16, over_read: 16}
  reads_back_though_it_may_read_on: {op: bitwise_or, from: uint32, over_read: 16}
  writes_in_its_alignment: {op: bitwise_or, from: uint64, align: 64}
  runs_away: {op: bitwise_xor, from: int8}
  follows_null: {op: bitwise_xor, from: int16}
  reads_on_in_a_thread: {op: bitwise_xor, from: int32}
  skips_the_last: {op: bitwise_invert, from: uint8}
  skips_zeros: {op: abs, from: uint8}
  reads_on_in_a_list: {op: reduce_max, from: int8}
  uses_what_it_over_reads: {op: reduce_max, from: uint8, over_read: 16}
  reads_its_input_again: {op: bitwise_invert, from: int16, in_place: true}
  gives_a_mask: {op: equal, from: int8}
  drops_nan: {op: relu, from: float32}
  ignores_alpha: {op: leaky_relu, from: float32, args: [x, out, n, alpha]}
  flushes_half: {op: abs, from: float16}
  adds_to_its_output: {op: reduce_sum, from: float32}
