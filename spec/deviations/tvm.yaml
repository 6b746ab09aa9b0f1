# yaml-language-server: $schema=../../schema/deviations.schema.json
format: 1
profile: tvm
tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long]
deviations:
- reason: 0 + x is rewritten to x.
  op: add
  row: floats.exact_zero
  forms: [literal]
  pins:
    bfloat16: {fails: 2, wrong: [0 -0 -> -0, -0 0 -> -0], right: [0 0, 0x0001 0x8001], ulps: 0, digest: 187-b13a0e-4f53cd-931-80de0f}
    float16: {fails: 2, wrong: [0 -0 -> -0, -0 0 -> -0], right: [0 0, 0x0001 0x8001], ulps: 0, digest: 187-359bcb-4f53cd-931-80de0f}
    float32: {fails: 2, wrong: [0 -0 -> -0, -0 0 -> -0], right: [1 -1, 0x40e00001 0xc0e00001], only: [0 -0, 0 -0], ulps: 0, digest: 880-e34f14-4f53cd-931-b54e86}
    float64: {fails: 2, wrong: [0 -0 -> -0, -0 0 -> -0], right: [0 0, 5e-324 -5e-324], ulps: 0, digest: 193-03d1ce-4f53cd-931-38a302}

- reason: If every element is the dtype's extreme value, the index is outside the axis.
  entries:
  - op: argmax
    row: all.first
    pins:
      float16 -> int64 select_last_index=false: {fails: 4, wrong: [(-inf) -> -1, (-65504) -> -1, (-inf*3) -> -1, (-65504*3) -> -1], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 1, digest: 132-6e4362-623f58-931-9327dd}
      float32 -> int64 select_last_index=false: {fails: 7, wrong: [(-inf) -> -1, (-inf*3) -> -1, (0xff7fffff*2) -> -1, (-inf*35) -> -1], right: [(0), (1.5*258 0x7f7fffff)], ulps: 1, digest: 443-26c121-d21bb3-931-065178}
      float64 -> int64 select_last_index=false: {fails: 4, wrong: [(-inf) -> -1, (0xffefffffffffffff) -> -1, (-inf*3) -> -1, (0xffefffffffffffff*3) -> -1], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-084bb3-931-70e70c}
      int16 -> int64 select_last_index=false: {fails: 2, wrong: [(-32768) -> -1, (-32768*3) -> -1], right: [(0), (3*8 32767 3*9 32767)], ulps: 1, digest: 81-bf26e8-521bf1-931-521bf1}
      int32 -> int64 select_last_index=false: {fails: 3, wrong: [(-2147483648) -> -1, (-2147483648*3) -> -1, (-2147483648*2) -> -1], right: [(0), (3*258 2147483647)], ulps: 1, digest: 252-b8a535-d0a91a-931-529152}
      int64 select_last_index=false: {fails: 2, wrong: [(0x8000000000000000) -> -1, (0x8000000000000000*3) -> -1], right: [(0), (3*8 0x7fffffffffffffff 3*9 0x7fffffffffffffff)], ulps: 1, digest: 81-ee4ea4-34be88-931-34be88}
      int8 -> int64 select_last_index=false: {fails: 3, wrong: [(-128) -> -1, (-128*3) -> -1, (-128*2) -> -1], right: [(0), (3*8 127 3*9 127)], ulps: 1, digest: 94-8a201b-3f08c6-931-c3487d}
      uint16 -> int64 select_last_index=false: {fails: 2, wrong: [(0) -> -1, (0*3) -> -1], right: [(65535), (3*8 65535 3*9 65535)], ulps: 1, digest: 66-d9fa10-f0a8d5-931-f0a8d5}
      uint32 -> int64 select_last_index=false: {fails: 3, wrong: [(0) -> -1, (0*3) -> -1, (0*2) -> -1], right: [(4294967295), (3*258 4294967295)], ulps: 1, digest: 225-9fdcf2-c7822b-931-e331a7}
      uint64 -> int64 select_last_index=false: {fails: 2, wrong: [(0) -> -1, (0*3) -> -1], right: [(0xffffffffffffffff), (3*8 0xffffffffffffffff 3*9 0xffffffffffffffff)], ulps: 1, digest: 66-20b110-f0a8d5-931-f0a8d5}
      uint8 -> int64 select_last_index=false: {fails: 3, wrong: [(0) -> -1, (0*3) -> -1, (0*2) -> -1], right: [(255), (3*8 255 3*9 255)], ulps: 1, digest: 67-717ae1-c7822b-931-e331a7}
  - op: argmax
    row: all.last
    pins:
      float16 -> int64 select_last_index=true: {fails: 4, wrong: [(-inf) -> 1, (-65504) -> 1, (-inf*3) -> 3, (-65504*3) -> 3], right: [(0), (1.5*18 65504)], ulps: 1, digest: 54-3acd55-5ff544-931-2aa479}
      float32 -> int64 select_last_index=true: {fails: 6, wrong: [(-inf) -> 1, (0xff7fffff) -> 1, (0xff7fffff*3) -> 3, (-inf*2) -> 2], right: [(0), (1.5*8 0x7f7fffff 1.5*9 0x7f7fffff)], ulps: 1, digest: 174-f69e71-916a52-931-f4e10d}
      float64 -> int64 select_last_index=true: {fails: 4, wrong: [(-inf) -> 1, (0xffefffffffffffff) -> 1, (-inf*3) -> 3, (0xffefffffffffffff*3) -> 3], right: [(0), (1.5*18 0x7fefffffffffffff)], ulps: 1, digest: 54-bd7bf3-c36bf9-931-a24a56}
      int16 -> int64 select_last_index=true: {fails: 2, wrong: [(-32768) -> 1, (-32768*3) -> 3], right: [(0), (3*18 32767)], ulps: 1, digest: 33-fa57de-cdd3d5-931-cdd3d5}
      int32 -> int64 select_last_index=true: {fails: 3, wrong: [(-2147483648) -> 1, (-2147483648*3) -> 3, (-2147483648*2) -> 2], right: [(0), (3*8 2147483647 3*9 2147483647)], ulps: 1, digest: 94-f3bc58-8eeec8-931-20d988}
      int64 select_last_index=true: {fails: 2, wrong: [(0x8000000000000000) -> 1, (0x8000000000000000*3) -> 3], right: [(0), (3*18 0x7fffffffffffffff)], ulps: 1, digest: 33-0b6e2a-588d89-931-588d89}
      int8 -> int64 select_last_index=true: {fails: 3, wrong: [(-128) -> 1, (-128*3) -> 3, (-128*2) -> 2], right: [(0), (3*18 127)], ulps: 1, digest: 46-e71b25-381032-931-e835f2}
      uint16 -> int64 select_last_index=true: {fails: 2, wrong: [(0) -> 1, (0*3) -> 3], right: [(65535), (3*18 65535)], ulps: 1, digest: 30-d86edb-6c358b-931-6c358b}
      uint32 -> int64 select_last_index=true: {fails: 3, wrong: [(0) -> 1, (0*3) -> 3, (0*2) -> 2], right: [(4294967295), (3*8 4294967295 3*9 4294967295)], ulps: 1, digest: 67-4aa26d-964ecf-931-a77b7e}
      uint64 -> int64 select_last_index=true: {fails: 2, wrong: [(0) -> 1, (0*3) -> 3], right: [(0xffffffffffffffff), (3*18 0xffffffffffffffff)], ulps: 1, digest: 30-95bc26-6c358b-931-6c358b}
      uint8 -> int64 select_last_index=true: {fails: 3, wrong: [(0) -> 1, (0*3) -> 3, (0*2) -> 2], right: [(255), (3*18 255)], ulps: 1, digest: 31-ab81ee-964ecf-931-a77b7e}
  - op: argmin
    row: all.first
    pins:
      float16 -> int64 select_last_index=false: {fails: 4, wrong: [(inf) -> -1, (65504) -> -1, (inf*3) -> -1, (65504*3) -> -1], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 1, digest: 132-6e4362-ee5bb1-931-f94b3f}
      float32 -> int64 select_last_index=false: {fails: 7, wrong: [(inf) -> -1, (inf*3) -> -1, (0x7f7fffff*2) -> -1, (inf*35) -> -1], right: [(0), (1.5*258 0x7f7fffff)], ulps: 1, digest: 443-26c121-8fa77d-931-563cdd}
      float64 -> int64 select_last_index=false: {fails: 4, wrong: [(inf) -> -1, (0x7fefffffffffffff) -> -1, (inf*3) -> -1, (0x7fefffffffffffff*3) -> -1], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-36e0e9-931-a606ab}
      int16 -> int64 select_last_index=false: {fails: 2, wrong: [(32767) -> -1, (32767*3) -> -1], right: [(0), (3*8 32767 3*9 32767)], ulps: 1, digest: 81-bf26e8-0274b6-931-0274b6}
      int32 -> int64 select_last_index=false: {fails: 3, wrong: [(2147483647) -> -1, (2147483647*3) -> -1, (2147483647*2) -> -1], right: [(0), (3*258 2147483647)], ulps: 1, digest: 252-b8a535-5abbfb-931-2ed001}
      int64 select_last_index=false: {fails: 2, wrong: [(0x7fffffffffffffff) -> -1, (0x7fffffffffffffff*3) -> -1], right: [(0), (3*8 0x7fffffffffffffff 3*9 0x7fffffffffffffff)], ulps: 1, digest: 81-ee4ea4-d287e9-931-d287e9}
      int8 -> int64 select_last_index=false: {fails: 3, wrong: [(127) -> -1, (127*3) -> -1, (127*2) -> -1], right: [(0), (3*8 127 3*9 127)], ulps: 1, digest: 94-8a201b-0483ee-931-1503cf}
      uint16 -> int64 select_last_index=false: {fails: 2, wrong: [(65535) -> -1, (65535*3) -> -1], right: [(0), (3*8 65535 3*9 65535)], ulps: 1, digest: 66-d9fa10-b76b6a-931-b76b6a}
      uint32 -> int64 select_last_index=false: {fails: 2, wrong: [(4294967295) -> -1, (4294967295*3) -> -1], right: [(0), (3*258 4294967295)], ulps: 1, digest: 225-9fdcf2-293f54-931-293f54}
      uint64 -> int64 select_last_index=false: {fails: 2, wrong: [(0xffffffffffffffff) -> -1, (0xffffffffffffffff*3) -> -1], right: [(0), (3*8 0xffffffffffffffff 3*9 0xffffffffffffffff)], ulps: 1, digest: 66-20b110-574118-931-574118}
      uint8 -> int64 select_last_index=false: {fails: 2, wrong: [(255) -> -1, (255*3) -> -1], right: [(0), (3*8 255 3*9 255)], ulps: 1, digest: 67-717ae1-22f850-931-22f850}
  - op: argmin
    row: all.last
    pins:
      float16 -> int64 select_last_index=true: {fails: 4, wrong: [(inf) -> 1, (65504) -> 1, (inf*3) -> 3, (65504*3) -> 3], right: [(0), (1.5*18 65504)], ulps: 1, digest: 54-3acd55-88a059-931-50821c}
      float32 -> int64 select_last_index=true: {fails: 6, wrong: [(inf) -> 1, (0x7f7fffff) -> 1, (0x7f7fffff*3) -> 3, (inf*2) -> 2], right: [(0), (1.5*8 0x7f7fffff 1.5*9 0x7f7fffff)], ulps: 1, digest: 174-f69e71-58e39c-931-9d0373}
      float64 -> int64 select_last_index=true: {fails: 4, wrong: [(inf) -> 1, (0x7fefffffffffffff) -> 1, (inf*3) -> 3, (0x7fefffffffffffff*3) -> 3], right: [(0), (1.5*18 0x7fefffffffffffff)], ulps: 1, digest: 54-bd7bf3-73f605-931-f0a30c}
      int16 -> int64 select_last_index=true: {fails: 2, wrong: [(32767) -> 1, (32767*3) -> 3], right: [(0), (3*18 32767)], ulps: 1, digest: 33-fa57de-3eb254-931-3eb254}
      int32 -> int64 select_last_index=true: {fails: 3, wrong: [(2147483647) -> 1, (2147483647*3) -> 3, (2147483647*2) -> 2], right: [(0), (3*8 2147483647 3*9 2147483647)], ulps: 1, digest: 94-f3bc58-d289f9-931-964737}
      int64 select_last_index=true: {fails: 2, wrong: [(0x7fffffffffffffff) -> 1, (0x7fffffffffffffff*3) -> 3], right: [(0), (3*18 0x7fffffffffffffff)], ulps: 1, digest: 33-0b6e2a-164737-931-164737}
      int8 -> int64 select_last_index=true: {fails: 3, wrong: [(127) -> 1, (127*3) -> 3, (127*2) -> 2], right: [(0), (3*18 127)], ulps: 1, digest: 46-e71b25-f29c45-931-d3643c}
      uint16 -> int64 select_last_index=true: {fails: 2, wrong: [(65535) -> 1, (65535*3) -> 3], right: [(0), (3*18 65535)], ulps: 1, digest: 30-d86edb-03a5a7-931-03a5a7}
      uint32 -> int64 select_last_index=true: {fails: 2, wrong: [(4294967295) -> 1, (4294967295*3) -> 3], right: [(0), (3*8 4294967295 3*9 4294967295)], ulps: 1, digest: 67-4aa26d-8bb0ab-931-8bb0ab}
      uint64 -> int64 select_last_index=true: {fails: 2, wrong: [(0xffffffffffffffff) -> 1, (0xffffffffffffffff*3) -> 3], right: [(0), (3*18 0xffffffffffffffff)], ulps: 1, digest: 30-95bc26-c01c29-931-c01c29}
      uint8 -> int64 select_last_index=true: {fails: 2, wrong: [(255) -> 1, (255*3) -> 3], right: [(0), (3*18 255)], ulps: 1, digest: 31-ab81ee-92dcba-931-92dcba}

- reason: A count outside the dtype's width is masked, where ONNX shifts every bit out.
  entries:
  - op: bitwise_left_shift
    row: integers.negative_count
    pins:
      int16: {fails: 10, wrong: [3 -1 -> 6, -1 -1 -> -1, -32768 -32768 -> -32768, 12 -96 -> 12], right: [0 -32768, -3420 -29870], ulps: 32768, digest: 46-aed516-c94afc-931-f7486b}
      int32: {fails: 92, wrong: [3 -1 -> -2147483648, -2 -35 -> -1073741824, 2147483647 -2147483648 -> 2147483647, 3 -129 -> -2147483648], right: [32 -2, -2147483648 -491], ulps: 1000000, digest: 307-a2b3fe-5c34ea-931-eff167}
      int8: {fails: 24, wrong: [3 -1 -> 6 or -128, 127 -1 -> -128 or -12, 6 -124 -> 96, -125 -124 -> 48], right: [0 -128, 10 -1], ulps: 128, digest: 87-92d3a6-a27fbf-931-5e0a9b}
  - op: bitwise_left_shift
    row: integers.negative_count
    forms: [alone, tail, lengths, mixed, long]
    pins:
      int64: {fails: 14, wrong: [3 -1 -> 0x8000000000000000, 0x8000000000000000 0x8000000000000000 -> 0x8000000000000000, -2059688429 -202343844910 -> -539934963531776, 3 -2049 -> 0x8000000000000000], right: [0 0x8000000000000000], ulps: 1000000, digest: 70-b8141c-4f53cd-931-8ec6ce}
  - op: bitwise_left_shift
    row: integers.past_width
    pins:
      int32: {fails: 69, wrong: [3 32 -> 3 or -2147483648, -32 33 -> -64, -1 56 -> -2147483648 or -16777216, 3 127 -> -2147483648], right: [2 2147483647, 56 2147483647], ulps: 1000000, digest: 307-a2b3fe-7692f9-931-b1d390}
      int8: {fails: 14, wrong: [3 127 -> -128, 127 127 -> -128, -1 8 -> -1, 125 10 -> -12], right: [0 127, 0 125], ulps: 128, digest: 87-92d3a6-c5e1a7-931-1149e6}
      uint32: {fails: 73, wrong: [3 32 -> 3 or 2147483648, 2333 1646 -> 38223872 or 2147483648, 4294967295 61 -> 2147483648 or 3758096384, 3 127 -> 2147483648], right: [2 4294967295, 0 61], ulps: 1000000, digest: 151-db3429-d22d70-931-dbefc0}
      uint8: {fails: 11, wrong: [3 255 -> 128, 255 255 -> 128, 61 94 -> 64, 1 8 -> 1], right: [0 255, 220 151], ulps: 224, digest: 29-b2e8eb-05eaac-931-ba0401}
  - op: bitwise_left_shift
    row: integers.past_width
    forms: [alone, tail, lengths, mixed]
    pins:
      int16: {fails: 2, wrong: [-2882 15595 -> -4096, -9893 8547 -> -13608], right: [3 32767, 32767 32767], ulps: 13608, digest: 46-aed516-4f53cd-931-b5fb71}
      int64: {fails: 18, wrong: [3 0x7fffffffffffffff -> 0x8000000000000000, 117974323 520006368465335 -> 0x9980000000000000, 3 2147483647 -> 0x8000000000000000, 3 127 -> 0x8000000000000000], right: [0 0x7fffffffffffffff, 0x8000000000000000 0x7fffffffffffffff], ulps: 1000000, digest: 70-b8141c-4f53cd-931-7c4bf2}
  - op: bitwise_left_shift
    row: integers.past_width
    forms: [alone, tail, lengths, mixed, long]
    pins:
      uint16: {fails: 3, wrong: [387 6125 -> 24576, 62654 15595 -> 61440, 55643 8547 -> 51928], right: [3 65535, 62116 35666], ulps: 61440, digest: 27-049885-4f53cd-931-598adc}
      uint64: {fails: 22, wrong: [3 0xffffffffffffffff -> 0x8000000000000000, 263640118893 24121 -> 0xda00000000000000, 3 4294967297 -> 6, 3 129 -> 6], right: [0 0xffffffffffffffff], ulps: 1000000, digest: 47-414c29-4f53cd-931-6519e9}
  - op: bitwise_right_shift
    row: integers.negative_count
    pins:
      int16: {fails: 6, wrong: [3 -1 -> 1, 3 -32768 -> 3, 32767 -1 -> 32767, 12 -96 -> 12], right: [0 -32768], ulps: 32767, digest: 41-2343e2-5c9426-931-841e78}
      int64: {fails: 3, wrong: [3 0x8000000000000000 -> 3, 0x7fffffffffffffff 0x8000000000000000 -> 0x7fffffffffffffff, 0x177219d30e7a269f 0xea7b5bf55eb561a4 -> 24584605], right: [0 0x8000000000000000, 3 -2049], ulps: 1000000, digest: 65-008c0a-6a1c08-931-9fec37}
      int8: {fails: 7, wrong: [3 -1 -> 1, 0 -1 -> -17, 127 -128 -> 127, 125 -124 -> 7], right: [0 -128, 125 -1], ulps: 127, digest: 72-83b95f-578466-931-1de367}
  - op: bitwise_right_shift
    row: integers.negative_count_sign
    pins:
      int16: {fails: 4, wrong: [-32768 -1 -> -32768, -32768 -32768 -> -32768, -8972 -26697 -> -71, -3420 -29870 -> -855], right: [-1 -1, -2 -1508], ulps: 32767, digest: 41-2343e2-68bf71-931-8ea80e}
      int64: {fails: 6, wrong: [-1 -1 -> 0, -1 0x8000000000000000 -> 0, 0x8000000000000000 0x8000000000000000 -> 0 or 0x8000000000000000, 0xdcf4bb99f4bea973 0x97b750923ceb3ffd -> 0 or -2], ulps: 1000000, digest: 65-008c0a-c1208d-931-f28a8d}
      int8: {fails: 15, wrong: [-1 -1 -> 0 or 3, -8 -6 -> 0 or -2, -6 -1 -> 0, -125 -124 -> 0 or -8], ulps: 127, digest: 72-83b95f-03b2c4-931-5cb5f2}
  - op: bitwise_right_shift
    row: integers.negative_count_sign
    forms: [alone, tail, lengths, mixed, long]
    pins:
      int32: {fails: 20, wrong: [-2 -32 -> -2, -35 -32 -> -35, -2147483648 -2147483648 -> -2147483648, -491 -2147483648 -> -491], right: [-1 -2, -1 -491], ulps: 1000000, digest: 294-4d1b82-4f53cd-931-60a7c2}
  - op: bitwise_right_shift
    row: integers.past_width
    pins:
      int16: {fails: 2, wrong: [3 16 -> 3, 3 17 -> 1], right: [3 32767, 32767 32767], ulps: 3, digest: 41-2343e2-7a9d9e-931-7a9d9e}
      int64: {fails: 3, wrong: [3 64 -> 3, 3 65 -> 1, 0x5c6e433715ba2bdd 0x795b929e9a9a80fd -> 2], right: [3 0x7fffffffffffffff, 3 127], ulps: 3, digest: 65-008c0a-76d3bb-931-76d3bb}
      int8: {fails: 4, wrong: [3 8 -> 3, 3 9 -> 1, 6 10 -> 1, 125 10 -> 31], right: [3 127, 1 10], ulps: 31, digest: 72-83b95f-543893-931-543893}
      uint16: {fails: 8, wrong: [3 16 -> 3, 65535 65535 -> 1, 62654 15595 -> 30, 55643 8547 -> 6955], right: [3 65535, 61 24121], ulps: 15529, digest: 25-bcb4a5-7f230a-931-40521a}
      uint8: {fails: 10, wrong: [3 8 -> 3, 28 59 -> 3, 220 151 -> 1, 253 8 -> 253], right: [3 255, 61 94], ulps: 253, digest: 27-3c5a4e-51f2d8-931-7d2851}
  - op: bitwise_right_shift
    row: integers.past_width
    forms: [alone, tail, lengths, mixed, long]
    pins:
      uint64: {fails: 18, wrong: [3 64 -> 3, 0xd95bafc8f2a4d27b 0x216363698b529b4a -> 15295220123740468, 3 2147483649 -> 1, 3 129 -> 1], right: [3 0xffffffffffffffff, 263640118893 24121], ulps: 1000000, digest: 45-62fa5a-4f53cd-931-8d8840}
  - op: bitwise_right_shift
    row: integers.past_width_sign
    pins:
      int16: {fails: 2, wrong: [-2882 15595 -> -2, -9893 8547 -> -1237], right: [-1 32767, -32768 32767], ulps: 1236, digest: 41-2343e2-438d83-931-a8b878}
      int64: {fails: 4, wrong: [-1 0x7fffffffffffffff -> 0, 0x8000000000000000 0x7fffffffffffffff -> 0, -33 36528072334 -> 0, 0xd95bafc8f2a4d27b 0x216363698b529b4a -> 0 or -2719178385741516], ulps: 1000000, digest: 65-008c0a-7fec2f-931-d5c285}
      int8: {fails: 7, wrong: [-1 127 -> 0, -12 60 -> 0, -1 8 -> 0, -5 10 -> 0 or -2], ulps: 19, digest: 72-83b95f-e5247a-931-d92c05}
  - op: bitwise_right_shift
    row: integers.past_width_sign
    forms: [alone, tail, lengths, mixed, long]
    pins:
      int32: {fails: 16, wrong: [-2 32 -> -2, -35 32 -> -35, -2304274 53 -> -2, -2147483648 3095 -> -256], right: [-1 32, -491 2147483647], ulps: 1000000, digest: 294-4d1b82-4f53cd-931-06c686}

- reason: A literal negative count is refused.
  entries:
  - op: bitwise_left_shift
    row: integers.negative_count
    kind: refusal
    forms: [literal]
    pins:
      int32: {fails: 16, wrong: [3 -1, -3 -1, 2147483647 -1, -491 -1], digest: 307-a2b3fe-4f53cd-931-363323}
      int64: {fails: 5, wrong: [3 -1, 0 -1, -1 -1, 0x7fffffffffffffff -1], digest: 70-b8141c-4f53cd-931-85eeeb}
  - op: bitwise_right_shift
    row: integers.negative_count
    kind: refusal
    forms: [literal]
    pins:
      int32: {fails: 9, wrong: [3 -1, 2 -1, 2147483647 -1, 3095 -1], only: [any, '-1'], digest: 294-4d1b82-4f53cd-931-dea135}
      int64: {fails: 3, wrong: [3 -1, 0 -1, 0x7fffffffffffffff -1], digest: 65-008c0a-4f53cd-931-2c3bb1}
  - op: bitwise_right_shift
    row: integers.negative_count_sign
    kind: refusal
    forms: [literal]
    pins:
      int32: {fails: 7, wrong: [-1 -1, -3 -1, -35 -1, -491 -1], only: [any, '-1'], digest: 294-4d1b82-4f53cd-931-1ba525}
      int64: {fails: 2, wrong: [-1 -1, 0x8000000000000000 -1], digest: 65-008c0a-4f53cd-931-068ff6}

- reason: A count outside the dtype's width does not shift every bit out.
  entries:
  - op: bitwise_right_shift
    row: integers.negative_count
    forms: [alone, tail, literal, lengths, mixed, long]
    pins:
      int32: {fails: 27, wrong: [3 -31 -> 1, 32 -32 -> 32, 3095 -191 -> 1547, 3095 -2147483648 -> 3095], right: [3 -30, 3 -129], ulps: 1000000, digest: 294-4d1b82-4f53cd-931-e31304}
  - op: bitwise_right_shift
    row: integers.past_width
    forms: [alone, tail, literal, lengths, mixed, long]
    pins:
      int32: {fails: 31, wrong: [3 32 -> 3, 2147483647 32 -> 2147483647, 3 16777216 -> 3, 3 128 -> 3], right: [3 2147483646, 3 127], ulps: 1000000, digest: 294-4d1b82-4f53cd-931-cfd2ee}
      uint32: {fails: 50, wrong: [3 32 -> 3, 7964305 130134097 -> 60, 1080542040 2015337560 -> 64, 3 128 -> 3], right: [3 4294967294, 3 127], ulps: 1000000, digest: 149-90d6bd-4f53cd-931-dbfced}

- reason: Constant folding follows NumPy, not the compiled kernel.
  entries:
  - op: cast
    row: float_to_int.nan
    forms: [constant]
    pins:
      float16 -> int64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fff -> 0x8000000000000000, 0xfdff -> 0x8000000000000000], ulps: 1000000, digest: 57-d0667d-4f53cd-931-a61d8d}
      float16 -> uint64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fff -> 0x8000000000000000, 0xfdff -> 0x8000000000000000], ulps: 1000000, digest: 53-5eb9a6-4f53cd-931-a61d8d}
      float32 -> int64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fffffff -> 0x8000000000000000, 0xffbfffff -> 0x8000000000000000], ulps: 1000000, digest: 473-555993-4f53cd-931-4f962d}
      float32 -> uint64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fffffff -> 0x8000000000000000, 0xffbfffff -> 0x8000000000000000], ulps: 1000000, digest: 463-ef1818-4f53cd-931-4f962d}
      float64 -> int64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fffffffffffffff -> 0x8000000000000000, 0xfff7ffffffffffff -> 0x8000000000000000], ulps: 1000000, digest: 63-23a32e-4f53cd-931-441544}
      float64 -> uint64: {fails: 8, wrong: [nan -> 0x8000000000000000, snan -> 0x8000000000000000, 0x7fffffffffffffff -> 0x8000000000000000, 0xfff7ffffffffffff -> 0x8000000000000000], ulps: 1000000, digest: 56-0e556c-4f53cd-931-441544}
  - op: cast
    row: float_to_int.neg_inf
    forms: [constant]
    pins:
      float16 -> int64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 57-d0667d-4f53cd-931-fb2e74}
      float16 -> uint64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 53-5eb9a6-4f53cd-931-fb2e74}
      float32 -> int64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 473-555993-4f53cd-931-3baa9f}
      float32 -> uint64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 463-ef1818-4f53cd-931-3baa9f}
      float64 -> int64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 63-23a32e-4f53cd-931-51ebef}
      float64 -> uint64: {fails: 1, wrong: [-inf -> 0x8000000000000000], ulps: 1000000, digest: 56-0e556c-4f53cd-931-51ebef}
  - op: cast
    row: float_to_int.pos_inf
    forms: [constant]
    pins:
      float16 -> int64: {fails: 1, wrong: [inf -> 0x8000000000000000], ulps: 1000000, digest: 57-d0667d-4f53cd-931-305a07}
      float32 -> int64: {fails: 1, wrong: [inf -> 0x8000000000000000], ulps: 1000000, digest: 473-555993-4f53cd-931-98dbf9}
      float64 -> int64: {fails: 1, wrong: [inf -> 0x8000000000000000], ulps: 1000000, digest: 63-23a32e-4f53cd-931-5ef227}
  - op: cast
    row: float_to_int.too_high
    forms: [constant]
    pins:
      float32 -> uint64: {fails: 5, wrong: [0x7f7ffffe -> 0, 0x7f7fffff -> 0, 0x7f000000 -> 0, 0x5f800001 -> 0], right: ['0x5fdeb68b', '0x7eefa6cd'], ulps: 1000000, digest: 463-ef1818-4f53cd-931-e83bee}
      float64 -> uint64: {fails: 5, wrong: [0x7feffffffffffffe -> 0, 0x7fefffffffffffff -> 0, 0x7fe0000000000000 -> 0, 0x43f0000000000001 -> 0], ulps: 1000000, digest: 56-0e556c-4f53cd-931-a02514}
  - op: cast
    row: int_to_int.in_range
    forms: [constant]
    pins:
      float16 -> int32: {fails: 10, wrong: [inf -> -2147483648, -nan -> -2147483648, 0x7fff -> -2147483648, 0xfdff -> -2147483648], right: ['0', '-513'], ulps: 1000000, digest: 57-d0667d-4f53cd-931-1ad769}
      float32 -> int32: {fails: 10, wrong: [inf -> -2147483648, -nan -> -2147483648, 0x7fffffff -> -2147483648, 0xffbfffff -> -2147483648], right: ['0', '-1325648768'], ulps: 1000000, digest: 476-ee8b9e-4f53cd-931-4e3082}
      float32 -> uint32: {fails: 9, wrong: [-inf -> 2147483648, -nan -> 2147483648, 0x7fffffff -> 2147483648, 0xffbfffff -> 2147483648], right: ['0', '1549032192'], ulps: 1000000, digest: 466-bee685-4f53cd-931-4cd8aa}
      float64 -> int32: {fails: 10, wrong: [inf -> -2147483648, -nan -> -2147483648, 0x7fffffffffffffff -> -2147483648, 0xfff7ffffffffffff -> -2147483648], right: ['0', '0xc1d00000005fffff'], ulps: 1000000, digest: 75-1443b2-4f53cd-931-7090dc}
      float64 -> uint32: {fails: 9, wrong: [-inf -> 2147483648, -nan -> 2147483648, 0x7fffffffffffffff -> 2147483648, 0xfff7ffffffffffff -> 2147483648], right: ['0', '2147483649.5000005'], ulps: 1000000, digest: 63-a996a1-4f53cd-931-c8ded7}
  - op: cast
    row: int_to_int.out_of_range
    forms: [constant]
    pins:
      float32 -> int32: {fails: 16, wrong: [0x7f7ffffe -> -2147483648, 4294967296 -> -2147483648, 0xdf800000 -> -2147483648, -2147483904 -> -2147483648], right: ['2147483648', '0xfed3a261'], ulps: 1000000, digest: 476-ee8b9e-4f53cd-931-a92ea5}
      float32 -> uint32: {fails: 7, wrong: [0xff7ffffe -> 2147483648, -4294967296 -> 2147483648, 0xdf800000 -> 2147483648, 4294967808 -> 0], right: ['-1', '0xfed3a261'], ulps: 1000000, digest: 466-bee685-4f53cd-931-487c26}
      float64 -> int32: {fails: 11, wrong: [0x7feffffffffffffe -> -2147483648, -9007199254740991 -> -2147483648, 0x7fefffffffffffff -> -2147483648, -2147483649 -> -2147483648], right: ['2147483648', '2147483648.0000005'], ulps: 1000000, digest: 75-1443b2-4f53cd-931-dc67ce}
      float64 -> uint32: {fails: 6, wrong: [0xffeffffffffffffe -> 2147483648, 9007199254740991 -> 0, 4503599627370495.5 -> 0, 0xffefffffffffffff -> 2147483648], right: ['-1', '4294967296.000001'], ulps: 1000000, digest: 63-a996a1-4f53cd-931-dbba0a}
  - op: cast
    row: to_float.inexact
    forms: [constant]
    pins:
      float64 -> bfloat16: {fails: 10, wrong: [0x3790000000000001 -> 0x0001, 1.0039062500000002 -> 1.0078125, 0xbff02fffffffffff -> -1.0078125, 0x37a7ffffffffffff -> 0x0001], right: ['7.031817596764532', '0x37a8000000000001'], ulps: 1, digest: 93-ab1134-4f53cd-931-4952f5}
      int32 -> bfloat16: {fails: 4, wrong: [538968065 -> 541065216, -543162367 -> -541065216, 543162367 -> 541065216, -538968065 -> -541065216], right: ['257', '-511'], ulps: 1, digest: 76-62eb2b-4f53cd-931-ece862}
      int64 -> bfloat16: {fails: 2, wrong: [0x2020000000000001 -> 0x5e01, 0xdfa0000000000001 -> 0xde01], right: ['117974323', '0xdfa0000000000000'], only: [0x2020000000000001 0xdfa0000000000001], ulps: 1, digest: 73-d1d828-4f53cd-931-9bea61}
      uint32 -> bfloat16: {fails: 2, wrong: [1077936129 -> 1082130432, 1086324735 -> 1082130432], right: ['7201', '511'], only: [1077936129 1086324735], ulps: 1, digest: 47-89a39e-4f53cd-931-821691}
      uint64 -> bfloat16: {fails: 1, wrong: [0x4040000000000001 -> 0x5e81], right: ['30926260848170', '0x4040000000000000'], only: ['0x4040000000000001'], ulps: 1, digest: 49-19d83c-4f53cd-931-43c441}
  - op: cast
    row: to_float.overflow
    forms: [constant]
    pins:
      float64 -> bfloat16: {fails: 2, wrong: [0x47efefffffffffff -> 0x7f7f, 0xc7efefffffffffff -> 0xff7f], right: ['0x47eff00000000000', '0xc7eff00000000000'], ulps: 1, digest: 93-ab1134-4f53cd-931-aa752a}
  - op: maximum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 143-191fa5-4f53cd-931-3d8b5d}
  - op: maximum
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 143-8fdf3b-4f53cd-931-d86035}
      float16: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 143-191fa5-4f53cd-931-3764d7}
      float32: {fails: 92, wrong: [nan 1.5 -> nan, -nan 2 -> nan, snan 0xff7fffff -> nan, nan 0xbff588b4 -> nan], right: [1.5 nan, 0xbff588b4 nan], digest: 771-707f3c-4f53cd-931-703780}
      float64: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fffffffffffffff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 149-bed078-4f53cd-931-e6f17e}
  - op: minimum
    row: all.mixed_zeros
    forms: [constant]
    pins:
      float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> -0], ulps: 0, digest: 145-85cf71-4f53cd-931-3d8b5d}
  - op: minimum
    row: all.nan
    forms: [constant]
    pins:
      bfloat16: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 145-0c0aab-4f53cd-931-d86035}
      float16: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 145-85cf71-4f53cd-931-3764d7}
      float32: {fails: 92, wrong: [nan 1.5 -> nan, -nan 2 -> nan, snan 0xff7fffff -> nan, nan 0xbff588b4 -> nan], right: [1.5 nan, 0xbff588b4 nan], digest: 770-bc7e24-4f53cd-931-703780}
      float64: {fails: 8, wrong: [nan 1.5 -> nan, 0x7fffffffffffffff 1.5 -> nan, nan 0 -> nan, nan -inf -> nan], right: [1.5 nan, nan nan], digest: 151-e2ef41-4f53cd-931-e6f17e}

- reason: A float8 zero is read as a small normal number, so it is true.
  op: cast
  row: to_bool.zero
  pins:
    float8_e4m3fn -> bool: {fails: 2, wrong: [0 -> true, -0 -> true], ulps: 1, digest: 31-ba0ee7-eddb39-931-eddb39}
    float8_e5m2 -> bool: {fails: 2, wrong: [0 -> true, -0 -> true], ulps: 1, digest: 36-f17a11-eddb39-931-eddb39}

- reason: A float8 subnormal is read as a normal number, and is not written correctly either.
  op: cast
  row: to_float.exact
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [0.001953125 -> 0, -0.001953125 -> 0], right: ['1', '-448'], ulps: 1, digest: 93-a1c3ae-9d788a-931-9d788a}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [0x3780 -> 0, 0xb780 -> 0], right: ['1', '-57344'], ulps: 1, digest: 93-117471-41cdad-931-41cdad}
    float16 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [0.001953125 -> 0, -0.001953125 -> 0], right: ['1', '-448'], ulps: 1, digest: 93-a26467-71598b-931-71598b}
    float16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [0x0100 -> 0, 0x8100 -> 0], right: ['1', '-57344'], ulps: 1, digest: 87-1efba9-7d9058-931-7d9058}
    float32 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [0.001953125 -> 0, -0.001953125 -> 0], right: ['1', '-448'], ulps: 1, digest: 513-729be9-85ce3f-931-85ce3f}
    float32 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [0.001953125 -> 0, -0.001953125 -> 0], right: ['1', '-1.5'], ulps: 1, digest: 95-7cca1a-85ce3f-931-85ce3f}
    float32 -> float8_e5m2 saturate=false: {fails: 2, wrong: [0x37800000 -> 0, 0xb7800000 -> 0], right: ['1', '-57344'], ulps: 1, digest: 513-b7a168-dc4497-931-dc4497}
    float32 -> float8_e5m2 saturate=true: {fails: 2, wrong: [0x37800000 -> 0, 0xb7800000 -> 0], right: ['1', '-57344'], ulps: 1, digest: 93-1b696a-dc4497-931-dc4497}
    float64 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [0.001953125 -> 0, -0.001953125 -> 0], right: ['1', '-448'], ulps: 1, digest: 93-f388e6-cb5c23-931-cb5c23}
    float64 -> float8_e5m2 saturate=false: {fails: 2, wrong: [1.52587890625e-05 -> 0, -1.52587890625e-05 -> 0], right: ['1', '-57344'], ulps: 1, digest: 93-a0c2c0-e5d182-931-e5d182}
    float8_e4m3fn -> bfloat16: {fails: 4, wrong: [0.001953125 -> 0.0087890625, 0.013671875 -> 0.0146484375, -0.013671875 -> 0xbc70, -0.001953125 -> 0xbc10], right: ['1', '-4'], ulps: 272, digest: 31-ba0ee7-200f64-931-c77854}
    float8_e4m3fn -> float16: {fails: 4, wrong: [0.001953125 -> 0.0087890625, 0.013671875 -> 0.0146484375, -0.013671875 -> 0xa380, -0.001953125 -> 0xa080], right: ['1', '-4'], ulps: 2176, digest: 31-ba0ee7-39d0a5-931-f505a4}
    float8_e4m3fn -> float32: {fails: 14, wrong: [0.001953125 -> 0.0087890625, 0.009765625 -> 0.0126953125, -0.00390625 -> -0.009765625, -0.013671875 -> 0xbc700000], right: ['0.015625', '-448'], ulps: 1000000, digest: 256-58a80c-2fd66d-931-2fd66d}
    float8_e4m3fn -> float64: {fails: 4, wrong: [0.001953125 -> 0.0087890625, 0.013671875 -> 0.0146484375, -0.013671875 -> -0.0146484375, -0.001953125 -> -0.0087890625], right: ['1', '-4'], ulps: 1000000, digest: 31-ba0ee7-7248f4-931-5b7865}
    float8_e4m3fn -> float8_e5m2 saturate=false: {fails: 4, wrong: [0.001953125 -> 0.0078125, 0.013671875 -> 0.015625, -0.013671875 -> -0.015625, -0.001953125 -> -0.0078125], right: ['1', '-160'], ulps: 8, digest: 43-90e928-5d957e-931-db427a}
    float8_e4m3fn -> float8_e5m2 saturate=true: {fails: 2, wrong: [0.001953125 -> 0.0078125, -0.001953125 -> -0.0078125], right: ['-448', '-1.25'], ulps: 8, digest: 20-4f62e4-98146e-931-98146e}
    float8_e5m2 -> bfloat16: {fails: 4, wrong: [0x01 -> 0x3820, 0x03 -> 0x3860, 0x83 -> 0xb860, 0x81 -> 0xb820], right: ['1', '-4'], ulps: 160, digest: 36-f17a11-1411fd-931-18ecb6}
    float8_e5m2 -> float16: {fails: 4, wrong: [0x01 -> 0x0280, 0x03 -> 0x0380, 0x83 -> 0x8380, 0x81 -> 0x8280], right: ['1', '-4'], ulps: 384, digest: 36-f17a11-10e57d-931-afafa6}
    float8_e5m2 -> float32: {fails: 6, wrong: [0x01 -> 0x38200000, 0x02 -> 0x38400000, 0x81 -> 0xb8200000, 0x83 -> 0xb8600000], right: ['0x04', '-57344'], only: [0x01 0x02 0x03 0x81 0x82 0x83], ulps: 1000000, digest: 256-58a80c-9628fd-931-9628fd}
    float8_e5m2 -> float64: {fails: 4, wrong: [0x01 -> 3.814697265625e-05, 0x03 -> 5.340576171875e-05, 0x83 -> 0xbf0c000000000000, 0x81 -> 0xbf04000000000000], right: ['1', '-4'], ulps: 1000000, digest: 36-f17a11-9e4ebb-931-d5e424}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 3, wrong: [0.001953125 -> 0, 0.013671875 -> 0.01171875, -0.001953125 -> 0], right: ['1', '-384'], ulps: 1, digest: 58-596c71-d9caee-931-d9caee}

- reason: Results are wrong among float8's subnormals and zeros.
  op: cast
  row: to_float.inexact
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 16, wrong: [0x8080 -> 0, 0x3b01 -> 0, 0xba7f -> 0, 0x3b41 -> 0], right: ['255', '-151'], ulps: 2, digest: 93-a1c3ae-214663-931-ce1e6c}
    bfloat16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0x3a81 -> 0, 0xba81 -> 0, 0xba80 -> 0, 0xba7f -> 0], right: ['462', '-1.1796875'], ulps: 1, digest: 26-1aa4aa-46f0a0-931-93e669}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 16, wrong: [0x8080 -> 0, 0x3781 -> 0, 0xb6ff -> 0, 0x37c1 -> 0], right: ['255', '-22400'], ulps: 2, digest: 93-117471-ed9a98-931-15e8e4}
    bfloat16 -> float8_e5m2 saturate=true: {fails: 4, wrong: [0x3701 -> 0, 0xb701 -> 0, 0xb700 -> 0, 0xb6ff -> 0], right: ['61184', '-1.3671875'], ulps: 1, digest: 26-a93473-815e35-931-ddd076}
    float16 -> float8_e4m3fn saturate=false: {fails: 16, wrong: [0x8400 -> 0, 0x1801 -> 0, 0x93ff -> 0, 0x1a01 -> 0], right: ['1.0009765625', '-151.875'], ulps: 2, digest: 93-a26467-fd39e0-931-a2d283}
    float16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0x1401 -> 0, 0x9401 -> 0, 0x9400 -> 0, 0x93ff -> 0], right: ['463.75', '0xbcbf'], ulps: 1, digest: 26-c138cc-ec5885-931-f47bbc}
    float16 -> float8_e5m2 saturate=false: {fails: 14, wrong: [0x8001 -> 0, 0x0380 -> 0x03, 0x807f -> 0, 0x0181 -> 0], right: ['2047', '-22512'], ulps: 2, digest: 87-1efba9-df05c7-931-5fd2b0}
    float16 -> float8_e5m2 saturate=true: {fails: 4, wrong: [0x0081 -> 0, 0x8081 -> 0, 0x8080 -> 0, 0x807f -> 0], right: ['61408', '0xbd7f'], ulps: 1, digest: 26-6e47ff-1abfe2-931-adebef}
    float32 -> float8_e4m3fn saturate=false: {fails: 72, wrong: [0x80800000 -> 0, 0x87f36a14 -> 0, 0x9fef54d4 -> 0, 0xb7faa5e6 -> 0], right: ['0x3f800001', '0xc2f1ccca'], ulps: 2, digest: 513-729be9-d61ce1-931-7cfe07}
    float32 -> float8_e4m3fn saturate=true: {fails: 16, wrong: [0x80800000 -> 0, 0x3b000001 -> 0, 0xba7fffff -> 0, 0x3b400001 -> 0], right: ['0x3f800001', '0xc317ffff'], ulps: 2, digest: 95-7cca1a-507b78-931-9efe8e}
    float32 -> float8_e5m2 saturate=false: {fails: 73, wrong: [0x80800000 -> 0, 0x88cadf42 -> 0, 0xa0de014c -> 0, 0xb7faa5e6 -> -0], right: ['0x3f800001', '0xc2f1ccca'], ulps: 2, digest: 513-b7a168-28335c-931-8d2262}
    float32 -> float8_e5m2 saturate=true: {fails: 16, wrong: [0x80800000 -> 0, 0x37800001 -> 0, 0xb6ffffff -> 0, 0x37c00001 -> 0], right: ['0x3f800001', '0xc6afffff'], ulps: 2, digest: 93-1b696a-8bc57e-931-8e0da5}
    float64 -> float8_e4m3fn saturate=false: {fails: 22, wrong: [0x8010000000000000 -> 0, 0x3f8e000000000001 -> 0.013671875, 0xbff1000000000001 -> -1, 0x3f68000000000001 -> 0], right: ['1.0000000000000002', '-152'], ulps: 2, digest: 93-f388e6-424724-931-d37267}
    float64 -> float8_e4m3fn saturate=true: {fails: 6, wrong: [0x3f50000000000001 -> 0, 0xbf50000000000001 -> 0, 0xbf4fffffffffffff -> 0, 0xbff2ffffffffffff -> -1.25], right: ['463.99999999999994', '-1.1875'], ulps: 1, digest: 26-75bc87-8e7d49-931-252e45}
    float64 -> float8_e5m2 saturate=false: {fails: 24, wrong: [0x8010000000000000 -> 0, 5.340576171875e-05 -> 0x03, 1.1250000000000002 -> 1, 0x3ef8000000000001 -> 0], right: ['1.0000000000000002', '-22528'], ulps: 2, digest: 93-a0c2c0-95763f-931-6943cd}
    float64 -> float8_e5m2 saturate=true: {fails: 8, wrong: [61439.99999999999 -> inf, -61439.99999999999 -> -inf, -7.62939453125e-06 -> 0, 0xbff5ffffffffffff -> -1.5], right: ['0x3edfffffffffffff', '-1.375'], ulps: 1, digest: 26-fc464d-94d231-931-421faa}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 13, wrong: [0x84 -> 0, 0x17 -> 0, 0x93 -> 0, 0x1b -> 0], right: ['0x04', '0.0009765625'], ulps: 2, digest: 58-596c71-a6a233-931-8854b1}
    float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 6, wrong: [0x15 -> 0, 0x95 -> 0, 0x93 -> 0, 0x83 -> 0], right: ['0x13', '0x01'], ulps: 1, digest: 23-3a34dc-e1ba52-931-a04657}

- reason: Infinity is converted as if it were a number to and from float8.
  op: cast
  row: to_float.inf
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], digest: 93-a1c3ae-16505f-931-16505f}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], ulps: 64, digest: 93-117471-451f82-931-451f82}
    float16 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], digest: 93-a26467-7b2dd1-931-7b2dd1}
    float16 -> float8_e5m2 saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], ulps: 64, digest: 87-1efba9-4bf390-931-4bf390}
    float32 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], digest: 513-729be9-e6fd23-931-e6fd23}
    float32 -> float8_e5m2 saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], ulps: 64, digest: 513-b7a168-4c74e2-931-4c74e2}
    float64 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], digest: 93-f388e6-723f0d-931-723f0d}
    float64 -> float8_e5m2 saturate=false: {fails: 2, wrong: [inf -> 1, -inf -> -1], ulps: 64, digest: 93-a0c2c0-2e68f7-931-2e68f7}
    float8_e5m2 -> bfloat16: {fails: 2, wrong: [inf -> 65536, -inf -> -65536], ulps: 14336, digest: 36-f17a11-91a9db-931-91a9db}
    float8_e5m2 -> float32: {fails: 2, wrong: [inf -> 65536, -inf -> -65536], ulps: 1000000, digest: 256-58a80c-6c34ee-931-6c34ee}
    float8_e5m2 -> float64: {fails: 2, wrong: [inf -> 65536, -inf -> -65536], ulps: 1000000, digest: 36-f17a11-2b8c82-931-2b8c82}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 2, wrong: [inf -> -1, -inf -> -1], digest: 58-596c71-a964a8-931-a964a8}

- reason: '`saturate` has no effect.'
  entries:
  - op: cast
    row: to_float.inf_saturated
    pins:
      bfloat16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> 1 or nan, -inf -> nan or -1], digest: 26-1aa4aa-16505f-931-a56050}
      bfloat16 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> 1 or inf, -inf -> -1 or -inf], ulps: 63, digest: 26-a93473-451f82-931-aa244c}
      float16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> 1 or nan, -inf -> nan or -1], digest: 26-c138cc-7b2dd1-931-a06c4d}
      float16 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> 1 or inf, -inf -> -1 or -inf], ulps: 63, digest: 26-6e47ff-4bf390-931-c9a45f}
      float32 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> 1 or nan, -inf -> nan or -1], digest: 95-7cca1a-e6fd23-931-3c0a56}
      float32 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> 1 or inf, -inf -> -1 or -inf], ulps: 63, digest: 93-1b696a-4c74e2-931-25ad58}
      float64 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> 1 or nan, -inf -> nan or -1], digest: 26-75bc87-723f0d-931-899fb5}
      float64 -> float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> 1 or inf, -inf -> -1 or -inf], ulps: 63, digest: 26-fc464d-2e68f7-931-df43f9}
      float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [inf -> nan or -1, -inf -> nan or -1], digest: 23-3a34dc-a964a8-931-d81bd1}
      float8_e5m2 saturate=true: {fails: 2, wrong: [inf -> inf, -inf -> -inf], ulps: 1, digest: 9-2bf853-50b301-931-50b301}
  - op: cast
    row: to_float.overflow_saturated
    pins:
      bfloat16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0xff7f -> nan or -1, 0x7f7f -> 1 or nan, 466 -> nan, -466 -> nan], digest: 26-1aa4aa-471b1b-931-d905f3}
      bfloat16 -> float8_e5m2 saturate=true: {fails: 6, wrong: [0xff7f -> -1 or -inf, 0x7f7f -> 1 or inf, 61696 -> inf, -61440 -> -inf], ulps: 63, digest: 26-a93473-a80bf4-931-8aaba9}
      float16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [-65504 -> nan or -1, 65504 -> nan or -1, 464.25 -> nan, -464.25 -> nan], digest: 26-c138cc-40777e-931-3790c4}
      float16 -> float8_e5m2 saturate=true: {fails: 6, wrong: [-65504 -> -inf, 65504 -> inf, 61472 -> inf, -61440 -> -inf], ulps: 1, digest: 26-6e47ff-3926e4-931-903ddf}
      float32 -> float8_e4m3fn saturate=true: {fails: 17, wrong: [0x7f7ffffe -> 1 or nan, -8388607.5 -> nan or -128, 0x43efffff -> nan, 0xc3efffff -> nan], digest: 95-7cca1a-8af0cd-931-d37728}
      float32 -> float8_e5m2 saturate=true: {fails: 19, wrong: [0x7f7ffffe -> 1 or inf, 0x7f7fffff -> 1 or inf, 65536 -> inf, 0xc77fffff -> -inf], ulps: 151, digest: 93-1b696a-1fc3b7-931-9b3787}
      float64 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0xffefffffffffffff -> nan or -1, 0x7fefffffffffffff -> 1 or nan, 464.00000000000006 -> nan, 0xc07d000000000001 -> nan], digest: 26-75bc87-ea8135-931-a79fba}
      float64 -> float8_e5m2 saturate=true: {fails: 6, wrong: [0xffefffffffffffff -> -1 or -inf, 0x7fefffffffffffff -> 1 or inf, 61440.00000000001 -> inf, -61440 -> -inf], ulps: 63, digest: 26-fc464d-b74034-931-a11b9e}
      float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 6, wrong: [-57344 -> nan or -0.875, 57344 -> nan or -0.875, -512 -> nan or -0, -49152 -> nan or -0.75], digest: 23-3a34dc-c7927e-931-4fcbee}
      int16 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [-32768 -> nan or -0.5, 32767 -> nan or -0.5, 465 -> nan, -465 -> nan], digest: 17-decff4-b49a67-931-5b8129}
      int32 -> float8_e4m3fn saturate=true: {fails: 31, wrong: [2147483646 -> 0.5 or nan, 32767 -> nan or -0.5, -32769 -> nan or -0.5, -479 -> nan], digest: 81-0eb919-79f4ba-931-2c2ab8}
      int32 -> float8_e5m2 saturate=true: {fails: 21, wrong: [2147483646 -> inf or -0.5, 1073741824 -> inf or -0.25, -65537 -> -inf, -65535 -> -inf], ulps: 179, digest: 77-be6eaa-1dbad4-931-baea0f}
      int64 -> float8_e4m3fn saturate=true: {fails: 4, wrong: [0x8000000000000000 -> nan or -0.5, 0x7fffffffffffffff -> 0.5 or nan, 465 -> nan, -465 -> nan], digest: 17-dfec08-9ce8e1-931-a485a4}
      int64 -> float8_e5m2 saturate=true: {fails: 6, wrong: [0x8000000000000000 -> -0.5 or -inf, 0x7fffffffffffffff -> 0.5 or inf, 61441 -> inf, -61440 -> -inf], ulps: 67, digest: 17-8e84da-af2345-931-390c77}
      uint16 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [65535 -> nan or -1, 465 -> nan], digest: 9-ce16ba-78a3d0-931-91f8b7}
      uint16 -> float8_e5m2 saturate=true: {fails: 3, wrong: [65535 -> inf, 61440 -> inf, 61441 -> inf], ulps: 1, digest: 9-bd9e59-44ce28-931-32dc31}
      uint32 -> float8_e4m3fn saturate=true: {fails: 23, wrong: [4294967294 -> 1 or nan, 2049 -> nan or -0.03125, 16777215 -> nan or -256, 481 -> nan], digest: 51-c9f6c8-fa029e-931-88eaa9}
      uint32 -> float8_e5m2 saturate=true: {fails: 14, wrong: [4294967294 -> inf or -1, 65535 -> inf, 16777216 -> inf or -0.00390625, 61441 -> inf], ulps: 183, digest: 48-0a2433-049662-931-20f332}
      uint64 -> float8_e4m3fn saturate=true: {fails: 2, wrong: [0xffffffffffffffff -> 1 or nan, 465 -> nan], digest: 9-f416fa-9f885c-931-85d64d}
      uint64 -> float8_e5m2 saturate=true: {fails: 3, wrong: [0xffffffffffffffff -> 1 or inf, 61440 -> inf, 61441 -> inf], ulps: 63, digest: 9-390181-8354f9-931-277d4d}

- reason: NaN is converted as if it were a number to and from float8. Rounding to bfloat16 can carry out of a full
    payload.
  op: cast
  row: to_float.nan
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fff -> 0, 0xffbf -> -1.5], digest: 93-a1c3ae-5ca001-931-157f90}
    bfloat16 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-1aa4aa-afc480-931-afc480}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fff -> 0, 0xffbf -> -1.5], digest: 93-117471-2b51bd-931-79f3a2}
    bfloat16 -> float8_e5m2 saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-a93473-3004a0-931-3004a0}
    float16 -> bfloat16: {fails: 4, wrong: [snan -> inf, -snan -> -inf, 0x7fff -> -0, 0xffff -> 0], right: [nan, '0xfdff'], digest: 57-321c5f-d651d3-931-6cafad}
    float16 -> float8_e4m3fn saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fff -> 0, 0xfdff -> -1.5], digest: 93-a26467-90700a-931-d4cd23}
    float16 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-c138cc-37762f-931-37762f}
    float16 -> float8_e5m2 saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fff -> 0, 0xfdff -> -1.5], digest: 87-1efba9-5ac590-931-e71375}
    float16 -> float8_e5m2 saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-6e47ff-4845b8-931-4845b8}
    float32 -> bfloat16: {fails: 4, wrong: [snan -> inf, -snan -> -inf, 0x7fffffff -> -0, 0xffffffff -> 0], right: [nan, '0xffbfffff'], digest: 507-92a16b-6a0bcf-931-9e2eeb}
    float32 -> float8_e4m3fn saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fffffff -> 0, 0xffbfffff -> -1.5], digest: 513-729be9-717aa9-931-b55c43}
    float32 -> float8_e4m3fn saturate=true: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fffffff -> 0, 0xffbfffff -> -1.5], digest: 95-7cca1a-717aa9-931-b55c43}
    float32 -> float8_e5m2 saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fffffff -> 0, 0xffbfffff -> -1.5], digest: 513-b7a168-76f262-931-541c7a}
    float32 -> float8_e5m2 saturate=true: {fails: 8, wrong: [nan -> 1.5, snan -> 1, 0x7fffffff -> 0, 0xffbfffff -> -1.5], digest: 93-1b696a-76f262-931-541c7a}
    float64 -> bfloat16: {fails: 4, wrong: [0x7fffffffffffffff -> -0, 0xffffffffffffffff -> 0, 0x7ff7ffffffffffff -> -0, 0xfff7ffffffffffff -> 0], right: [nan, -snan], digest: 93-ab1134-20441f-931-6fd6be}
    float64 -> float8_e4m3fn saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1.5, 0x7fffffffffffffff -> 0, 0xfff7ffffffffffff -> 0], digest: 93-f388e6-9db5d4-931-17ff72}
    float64 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-75bc87-5d6677-931-5d6677}
    float64 -> float8_e5m2 saturate=false: {fails: 8, wrong: [nan -> 1.5, snan -> 1.5, 0x7fffffffffffffff -> 0, 0xfff7ffffffffffff -> 0], digest: 93-a0c2c0-055a58-931-c38540}
    float64 -> float8_e5m2 saturate=true: {fails: 1, wrong: [nan -> 1.5], digest: 26-fc464d-ec2e93-931-ec2e93}
    float8_e4m3fn -> bfloat16: {fails: 2, wrong: [nan -> 480, -nan -> -480], digest: 31-ba0ee7-348f09-931-348f09}
    float8_e4m3fn -> float16: {fails: 2, wrong: [nan -> 480, -nan -> -480], digest: 31-ba0ee7-6a5e3f-931-6a5e3f}
    float8_e4m3fn -> float32: {fails: 2, wrong: [nan -> 480, -nan -> -480], digest: 256-58a80c-513fd5-931-513fd5}
    float8_e4m3fn -> float64: {fails: 2, wrong: [nan -> 480, -nan -> -480], digest: 31-ba0ee7-93e11a-931-93e11a}
    float8_e4m3fn -> float8_e5m2 saturate=false: {fails: 2, wrong: [nan -> 512, -nan -> -512], digest: 43-90e928-048f9a-931-048f9a}
    float8_e4m3fn -> float8_e5m2 saturate=true: {fails: 1, wrong: [nan -> 512], digest: 20-4f62e4-0f0574-931-0f0574}
    float8_e5m2 -> bfloat16: {fails: 6, wrong: [nan -> 98304, -nan -> -98304, -snan -> -81920, 0xff -> -114688], digest: 36-f17a11-eac4f1-931-48fd9e}
    float8_e5m2 -> float16: {fails: 6, wrong: [nan -> inf, -nan -> -inf, -snan -> -inf, 0xff -> -inf], digest: 36-f17a11-e51180-931-8d7b48}
    float8_e5m2 -> float32: {fails: 6, wrong: [snan -> 81920, nan -> 98304, -snan -> -81920, 0xff -> -114688], digest: 256-58a80c-01da0c-931-01da0c}
    float8_e5m2 -> float64: {fails: 6, wrong: [nan -> 98304, -nan -> -98304, -snan -> -81920, 0xff -> -114688], digest: 36-f17a11-a72db8-931-732e43}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 6, wrong: [nan -> -1.5, -nan -> -1.5, -snan -> -1.25, 0xff -> -1.75], digest: 58-596c71-f80ee8-931-1e3d5a}
    float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [nan -> -1.5], digest: 23-3a34dc-386100-931-386100}

- reason: A value too large for float8 is not detected, and its exponent wraps.
  op: cast
  row: to_float.overflow
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 5, wrong: [0x7f7e -> 1, 0xff7e -> -1, 0x7f7f -> 1, 0x7f00 -> 0.5], right: ['466', '-478'], digest: 93-a1c3ae-fd8a52-931-baff14}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 5, wrong: [0x7f7e -> 1, 0xff7e -> -1, 0x7f7f -> 1, 0x7f00 -> 0.5], right: ['61440', '-65280'], ulps: 68, digest: 93-117471-2c558e-931-af9ebf}
    float16 -> float8_e4m3fn saturate=false: {fails: 9, wrong: [65472 -> -1, 2047 -> -0.03125, -1023.5 -> -0.015625, 32768 -> -0.5], right: ['464.25', '-479.75'], digest: 93-a26467-5410eb-931-fc6b62}
    float32 -> float8_e4m3fn saturate=false: {fails: 128, wrong: [0x7f7ffffe -> 1, 0x5499b149 -> -0.01953125, 0x69be4652 -> -24, 0xfed3a261 -> -0.40625], right: ['0x43e80001', '0xd3f2839c'], digest: 513-729be9-e8ef01-931-8847bc}
    float32 -> float8_e5m2 saturate=false: {fails: 126, wrong: [0x7f7ffffe -> 1, 0xd3f2839c -> -512, 0x69be4652 -> 0x8e, 0xfed3a261 -> -0.4375], right: ['61440', '0xf787c333'], digest: 513-b7a168-aabf30-931-c9d553}
    float64 -> float8_e4m3fn saturate=false: {fails: 11, wrong: [0x7feffffffffffffe -> 1, -9007199254740991 -> -32, 0x7fefffffffffffff -> 1, 0xc07d000000000001 -> -448], right: ['479.99999999999994', '0xc07dffffffffffff'], digest: 93-f388e6-9bc616-931-37c470}
    float64 -> float8_e5m2 saturate=false: {fails: 9, wrong: [0x7feffffffffffffe -> 1, 9007199254740991 -> 0x10, 0xc32fffffffffffff -> 0x8c, 0x7fe0000000000000 -> 1], right: ['61440', '-65535.99999999999'], ulps: 112, digest: 93-a0c2c0-ecf531-931-97385b}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 7, wrong: [49152 -> -0.75, 57344 -> -0.875, 32768 -> -0.5, -512 -> -0], digest: 58-596c71-1ed5a2-931-bfda12}
    int16 -> float8_e4m3fn saturate=false: {fails: 7, wrong: [32766 -> -0.5, 32765 -> -0.5, 32767 -> -0.5, 16384 -> -0.25], right: ['465', '-479'], digest: 54-747110-4077cb-931-822895}
    int32 -> float8_e4m3fn saturate=false: {fails: 23, wrong: [2147483646 -> 0.5, 2047 -> -0.03125, 65536 -> -1, -16777217 -> -256], right: ['465', '-479'], digest: 87-e95c6f-190672-931-cb95ce}
    int32 -> float8_e5m2 saturate=false: {fails: 11, wrong: [2147483646 -> -0.5, -2147483647 -> -0.5, 1073741824 -> -0.25, -16777217 -> -0.00390625], right: ['65535', '-65535'], ulps: 180, digest: 89-2b080c-decd29-931-1c38c3}
    int64 -> float8_e4m3fn saturate=false: {fails: 36, wrong: [0x7ffffffffffffffe -> 0.5, 32767 -> -0.5, 4294967295 -> 1, -9007199254740993 -> -32], right: ['465', '-479'], digest: 94-b38c44-2e0134-931-1a4779}
    int64 -> float8_e5m2 saturate=false: {fails: 24, wrong: [0x7ffffffffffffffe -> 0.5, 117974323 -> -0.02734375, 4294967296 -> -1, -9007199254740993 -> 0x90], right: ['65535', '-65535'], ulps: 184, digest: 90-5970e4-4ccee9-931-8e7bc2}
    uint16 -> float8_e4m3fn saturate=false: {fails: 5, wrong: [65534 -> -1, 65533 -> -1, 65535 -> -1, 7201 -> -0.109375], right: ['465', '481'], digest: 29-88c8b0-00c624-931-977002}
    uint32 -> float8_e4m3fn saturate=false: {fails: 19, wrong: [4294967294 -> 1, 2048 -> -0.03125, 65536 -> -1, 2147483649 -> 0.5], right: ['465', '481'], digest: 54-9f0770-3fbd75-931-e50862}
    uint32 -> float8_e5m2 saturate=false: {fails: 9, wrong: [4294967294 -> -1, 4294967295 -> -1, 16777216 -> -0.00390625, 2147483649 -> -0.5], right: ['65535', '61441'], ulps: 184, digest: 54-3ca072-fdd858-931-39db10}
    uint64 -> float8_e4m3fn saturate=false: {fails: 29, wrong: [0xfffffffffffffffe -> 1, 32767 -> -0.5, 2147483647 -> 0.5, 0x8000000000000001 -> 0.5], right: ['465', '481'], digest: 60-a2dbb3-fba320-931-cbf5bd}
    uint64 -> float8_e5m2 saturate=false: {fails: 20, wrong: [0xfffffffffffffffe -> 1, 16777215 -> -0.00390625, 4294967295 -> -1, 0x8000000000000001 -> 0.5], right: ['65535', '61441'], ulps: 235, digest: 57-9715ae-e3f6be-931-961c1c}

- reason: -0 loses its sign on the way to float8, and a float8 zero is read as a small normal number.
  op: cast
  row: to_float.zero
  pins:
    bfloat16 -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-a1c3ae-b79b15-931-b79b15}
    bfloat16 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-1aa4aa-b79b15-931-b79b15}
    bfloat16 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-117471-b79b15-931-b79b15}
    bfloat16 -> float8_e5m2 saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-a93473-b79b15-931-b79b15}
    float16 -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-a26467-b79b15-931-b79b15}
    float16 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-c138cc-b79b15-931-b79b15}
    float16 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 87-1efba9-b79b15-931-b79b15}
    float16 -> float8_e5m2 saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-6e47ff-b79b15-931-b79b15}
    float32 -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 513-729be9-750866-931-750866}
    float32 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 95-7cca1a-750866-931-750866}
    float32 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 513-b7a168-750866-931-750866}
    float32 -> float8_e5m2 saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-1b696a-750866-931-750866}
    float64 -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-f388e6-b9a162-931-b9a162}
    float64 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-75bc87-b9a162-931-b9a162}
    float64 -> float8_e5m2 saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 93-a0c2c0-b9a162-931-b9a162}
    float64 -> float8_e5m2 saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 26-fc464d-b9a162-931-b9a162}
    float8_e4m3fn -> bfloat16: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 15360, digest: 31-ba0ee7-4c88a0-931-4c88a0}
    float8_e4m3fn -> float16: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 8192, digest: 31-ba0ee7-98e84a-931-98e84a}
    float8_e4m3fn -> float32: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 1000000, digest: 256-58a80c-a884ae-931-a884ae}
    float8_e4m3fn -> float64: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 1000000, digest: 31-ba0ee7-44081f-931-44081f}
    float8_e4m3fn -> float8_e5m2 saturate=false: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 32, digest: 43-90e928-58cc5f-931-58cc5f}
    float8_e4m3fn -> float8_e5m2 saturate=true: {fails: 2, wrong: [0 -> 0.0078125, -0 -> -0.0078125], ulps: 32, digest: 20-4f62e4-58cc5f-931-58cc5f}
    float8_e5m2 -> bfloat16: {fails: 2, wrong: [0 -> 0x3800, -0 -> 0xb800], ulps: 14336, digest: 36-f17a11-ec3c1d-931-ec3c1d}
    float8_e5m2 -> float16: {fails: 2, wrong: [0 -> 0x0200, -0 -> 0x8200], ulps: 512, digest: 36-f17a11-9b719f-931-9b719f}
    float8_e5m2 -> float32: {fails: 2, wrong: [0 -> 0x38000000, -0 -> 0xb8000000], ulps: 1000000, digest: 256-58a80c-639bc5-931-639bc5}
    float8_e5m2 -> float64: {fails: 2, wrong: [0 -> 3.0517578125e-05, -0 -> -3.0517578125e-05], ulps: 1000000, digest: 36-f17a11-8b83c6-931-8b83c6}
    float8_e5m2 -> float8_e4m3fn saturate=false: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 58-596c71-f8dd6a-931-f8dd6a}
    float8_e5m2 -> float8_e4m3fn saturate=true: {fails: 1, wrong: [-0 -> 0], right: ['0'], ulps: 0, digest: 23-3a34dc-f8dd6a-931-f8dd6a}

- reason: 0 / x is rewritten to 0.
  entries:
  - op: divide
    row: floats.by_inf
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [0 -inf -> 0], right: [1.5 inf, -0 -inf], ulps: 0, digest: 160-548b91-4f53cd-931-972c96}
      float16: {fails: 1, wrong: [0 -inf -> 0], right: [1.5 inf, -0 -inf], ulps: 0, digest: 160-ab937f-4f53cd-931-619275}
      float32: {fails: 1, wrong: [0 -inf -> 0], right: [1.5 inf, 0xbff588b4 -inf], only: ['0'], ulps: 0, digest: 888-4496d1-4f53cd-931-eda7bd}
      float64: {fails: 1, wrong: [0 -inf -> 0], right: [1.5 inf, -0 -inf], ulps: 0, digest: 166-b209a8-4f53cd-931-15e06e}
  - op: divide
    row: floats.indeterminate
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [-0 -0, -inf -inf], digest: 160-548b91-4f53cd-931-a7a082}
      float16: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [-0 -0, -inf -inf], digest: 160-ab937f-4f53cd-931-a7a082}
      float32: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [-0 -0, -inf -inf], digest: 888-4496d1-4f53cd-931-99333c}
      float64: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [-0 -0, -inf -inf], digest: 166-b209a8-4f53cd-931-56c0ca}
  - op: divide
    row: floats.nan
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 160-548b91-4f53cd-931-f83b44}
      float16: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 160-ab937f-4f53cd-931-79e1c1}
      float32: {fails: 4, wrong: [0 nan -> 0, 0 -nan -> 0, 0 snan -> 0, 0 -snan -> 0], right: [nan 1.5, 0xbff588b4 nan], only: ['0'], digest: 888-4496d1-4f53cd-931-6f367b}
      float64: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 166-b209a8-4f53cd-931-b5e321}
  - op: divide
    row: floats.zero
    forms: [literal]
    pins:
      float32: {fails: 10, wrong: [0 -1 -> 0, 0 -1.5 -> 0, 0 0xff7fffff -> 0, 0 0x80000001 -> 0], right: [0 1.5, -0 0x00000001], ulps: 0, digest: 888-4496d1-4f53cd-931-36f1b6}

- reason: A literal zero divisor is refused.
  entries:
  - op: divide
    row: floats.by_zero
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [1.5 0], digest: 160-548b91-4f53cd-931-b20ceb}
      float16: {fails: 1, wrong: [1.5 0], digest: 160-ab937f-4f53cd-931-f8cc8b}
      float32: {fails: 16, wrong: [1.5 0, 3 0, 0x00000002 0, 0xc0852e98 0], digest: 888-4496d1-4f53cd-931-bfa835}
      float64: {fails: 1, wrong: [1.5 0], digest: 166-b209a8-4f53cd-931-ec0db0}
  - op: divide
    row: floats.indeterminate
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [0 0, -0 0], digest: 160-548b91-4f53cd-931-16acd3}
      float16: {fails: 2, wrong: [0 0, -0 0], digest: 160-ab937f-4f53cd-931-16acd3}
      float32: {fails: 2, wrong: [0 0, -0 0], digest: 888-4496d1-4f53cd-931-a3be1c}
      float64: {fails: 2, wrong: [0 0, -0 0], digest: 166-b209a8-4f53cd-931-623743}
  - op: divide
    row: floats.nan
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 160-548b91-4f53cd-931-d8f0c7}
      float16: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 160-ab937f-4f53cd-931-b9bb77}
      float32: {fails: 4, wrong: [nan 0, -nan 0, snan 0, -snan 0], only: [any, '0'], digest: 888-4496d1-4f53cd-931-a33037}
      float64: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 166-b209a8-4f53cd-931-294af4}
  - op: divide
    row: floats.x_inf
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [inf 0, -inf 0], digest: 160-548b91-4f53cd-931-02071d}
      float16: {fails: 2, wrong: [inf 0, -inf 0], digest: 160-ab937f-4f53cd-931-2f8499}
      float32: {fails: 2, wrong: [inf 0, -inf 0], only: [any, '0'], digest: 888-4496d1-4f53cd-931-98bd31}
      float64: {fails: 2, wrong: [inf 0, -inf 0], digest: 166-b209a8-4f53cd-931-aa1df2}
  - op: remainder
    row: floats.by_zero
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 3, wrong: [1.5 0, 0 0, -0 0], digest: 164-e9e798-4f53cd-931-bb2d9b}
      float16: {fails: 3, wrong: [1.5 0, 0 0, -0 0], digest: 164-2fcff0-4f53cd-931-ae5eb4}
      float32: {fails: 16, wrong: [1.5 0, 3 0, 0x00000002 0, -0 0], digest: 852-ed1f65-4f53cd-931-0fa375}
      float64: {fails: 3, wrong: [1.5 0, 0 0, -0 0], digest: 168-80b514-4f53cd-931-52fadc}
  - op: remainder
    row: floats.nan
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 164-e9e798-4f53cd-931-d8f0c7}
      float16: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 164-2fcff0-4f53cd-931-b9bb77}
      float32: {fails: 4, wrong: [nan 0, -nan 0, snan 0, -snan 0], only: [any, '0'], digest: 852-ed1f65-4f53cd-931-a33037}
      float64: {fails: 1, wrong: [nan 0], only: [nan, '0'], digest: 168-80b514-4f53cd-931-294af4}
  - op: remainder
    row: floats.x_inf
    kind: refusal
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [inf 0, -inf 0], digest: 164-e9e798-4f53cd-931-02071d}
      float16: {fails: 2, wrong: [inf 0, -inf 0], digest: 164-2fcff0-4f53cd-931-2f8499}
      float32: {fails: 2, wrong: [inf 0, -inf 0], only: [any, '0'], digest: 852-ed1f65-4f53cd-931-98bd31}
      float64: {fails: 2, wrong: [inf 0, -inf 0], digest: 168-80b514-4f53cd-931-aa1df2}

- reason: A tensor of zeros gets a scale of 0, where the text of ONNX 1.24.0 gives 1.
  entries:
  - op: dynamic_quantize_linear
    row: scale.finite
    tried: [body, alone, tail]
    pins:
      float32 result=scale: {fails: 4, wrong: [0 0 0 -> 0, 0 -0 0 -> 0, -0 -0 0 -> 0, -0 -0 -0 -> 0], right: [0 0 1.5, 0xc04e7731 0xc04e7731 0x408cf772], only: [0 -0, 0 -0, 0 -0], ulps: 1000000, digest: 585-bb92af-1310b6-593-1310b6}
  - op: dynamic_quantize_linear
    row: y.finite
    tried: [body, alone, tail]
    pins:
      float32 -> uint8 result=y: {fails: 4, wrong: [0 0 0 -> 255, 0 -0 0 -> 255, -0 -0 0 -> 255, -0 -0 -0 -> 255], right: [0 0 1.5, 0xc04e7731 0xc04e7731 0x408cf772], only: [0 -0, 0 -0, 0 -0], ulps: 255, digest: 1436-502f1a-4fe3ff-593-4fe3ff}
  - op: dynamic_quantize_linear
    row: zero_point.finite
    tried: [body, alone, tail]
    pins:
      float32 -> uint8 result=zero_point: {fails: 4, wrong: [0 0 0 -> 255, 0 -0 0 -> 255, -0 -0 0 -> 255, -0 -0 -0 -> 255], right: [0 0 1.5, 0x4174c8d6 0xc6c095e4 0x4174c8d6], only: [0 -0, 0 -0, 0 -0], ulps: 255, digest: 253-1f327f-4fe3ff-593-4fe3ff}

- reason: NaN gives 0, since the formula is built from Relu.
  entries:
  - op: elu
    row: floats.nan
    tried: [body, alone, tail]
    pins:
      float32 alpha=-2.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1650-9aff32-7a9b07-593-1df1d5}
      float32 alpha=0.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1646-3b8c7b-7a9b07-593-1df1d5}
      float32 alpha=1.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 6553-50bc76-7a9b07-593-1df1d5}
      float32 alpha=2.3: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1650-cd62bf-7a9b07-593-1df1d5}
  - op: selu
    row: floats.nan
    tried: [body]
    pins:
      float32 alpha=1.6732632 gamma=-3.0: {fails: 8, wrong: [nan -> -0, snan -> -0, 0x7fffffff -> -0, 0xffbfffff -> -0], digest: 1651-94c0ec-aec9c1-0cd-d8ac6c}
      float32 alpha=1.6732632 gamma=0.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1646-3b8c7b-7a9b07-0cd-1df1d5}
      float32 alpha=1.6732632 gamma=1.050701: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 6555-ed1b26-7a9b07-0cd-1df1d5}
      float32 alpha=2.0 gamma=-3.0: {fails: 8, wrong: [nan -> -0, snan -> -0, 0x7fffffff -> -0, 0xffbfffff -> -0], digest: 1651-ef0ff4-aec9c1-0cd-d8ac6c}
      float32 alpha=2.0 gamma=0.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1646-3b8c7b-7a9b07-0cd-1df1d5}
      float32 alpha=2.0 gamma=1.050701: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 1651-3bafd1-7a9b07-0cd-1df1d5}

- reason: A zero divisor kills the process with SIGFPE.
  entries:
  - op: fmod
    row: integers.by_zero
    kind: crash
    from: [int8, int32, uint32]
  - op: fmod
    row: integers.by_zero
    kind: crash
    pins:
      int16: {fails: 5, wrong: [3 0, 0 0, -1 0, 32767 0], digest: 62-19a2d6-da356f-931-a34db9}
      int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0]}
      int64: {fails: 5, wrong: [3 0, 0 0, -1 0, 0x7fffffffffffffff 0], digest: 88-9b836f-321739-931-ea4a53}
      int8: {fails: 8, wrong: [3 0, -1 0, 127 0, 6 0]}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 31-62bfcb-cd1504-931-d0213d}
      uint32: {fails: 8, wrong: [3 0, 2 0, 33 0, 7201 0]}
      uint64: {fails: 3, wrong: [3 0, 0 0, 0xffffffffffffffff 0], digest: 53-af06f4-e523dd-931-15fc3f}
      uint8: {fails: 3, wrong: [3 0, 0 0, 255 0], digest: 33-1f00ec-fbf819-931-b5c91d}
  - op: remainder
    row: integers.by_zero
    kind: crash
    from: [int8, int32, uint32]
  - op: remainder
    row: integers.by_zero
    kind: crash
    pins:
      int16: {fails: 5, wrong: [3 0, 0 0, -1 0, 32767 0], digest: 62-19a2d6-da356f-931-a34db9}
      int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0]}
      int64: {fails: 5, wrong: [3 0, 0 0, -1 0, 0x7fffffffffffffff 0], digest: 88-9b836f-321739-931-ea4a53}
      int8: {fails: 8, wrong: [3 0, -1 0, 127 0, 6 0]}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 31-62bfcb-cd1504-931-d0213d}
      uint32: {fails: 8, wrong: [3 0, 2 0, 33 0, 7201 0]}
      uint64: {fails: 3, wrong: [3 0, 0 0, 0xffffffffffffffff 0], digest: 53-af06f4-e523dd-931-15fc3f}
      uint8: {fails: 3, wrong: [3 0, 0 0, 255 0], digest: 33-1f00ec-fbf819-931-b5c91d}
  - op: trunc_divide
    row: integers.by_zero
    kind: crash
    from: [int8, int32, uint32]
  - op: trunc_divide
    row: integers.by_zero
    kind: crash
    pins:
      int16: {fails: 5, wrong: [3 0, 0 0, -1 0, 32767 0], digest: 66-e912ec-da356f-931-a34db9}
      int32: {fails: 8, wrong: [3 0, -1 0, -2 0, -32 0]}
      int64: {fails: 5, wrong: [3 0, 0 0, -1 0, 0x7fffffffffffffff 0], digest: 92-972a4e-321739-931-ea4a53}
      int8: {fails: 8, wrong: [3 0, -1 0, 127 0, 6 0]}
      uint16: {fails: 3, wrong: [3 0, 0 0, 65535 0], digest: 33-eb18ce-cd1504-931-d0213d}
      uint32: {fails: 8, wrong: [3 0, 2 0, 33 0, 7201 0]}
      uint64: {fails: 3, wrong: [3 0, 0 0, 0xffffffffffffffff 0], digest: 55-a8683e-e523dd-931-15fc3f}
      uint8: {fails: 3, wrong: [3 0, 0 0, 255 0], digest: 35-fb0782-fbf819-931-b5c91d}

- reason: The lowest integer divided by -1 kills the process with SIGFPE.
  entries:
  - op: fmod
    row: integers.min_by_minus_one
    kind: crash
    pins:
      int16: {fails: 1, wrong: [-32768 -1], digest: 62-19a2d6-1b80b1-931-1b80b1}
      int32: {fails: 1, wrong: [-2147483648 -1]}
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 88-9b836f-87119b-931-87119b}
      int8: {fails: 1, wrong: [-128 -1]}
  - op: remainder
    row: integers.min_by_minus_one
    kind: crash
    pins:
      int16: {fails: 1, wrong: [-32768 -1], digest: 62-19a2d6-1b80b1-931-1b80b1}
      int32: {fails: 1, wrong: [-2147483648 -1]}
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 88-9b836f-87119b-931-87119b}
      int8: {fails: 1, wrong: [-128 -1]}
  - op: trunc_divide
    row: integers.overflow
    kind: crash
    pins:
      int16: {fails: 1, wrong: [-32768 -1], digest: 66-e912ec-1b80b1-931-1b80b1}
      int32: {fails: 1, wrong: [-2147483648 -1]}
      int64: {fails: 1, wrong: [0x8000000000000000 -1], digest: 92-972a4e-87119b-931-87119b}
      int8: {fails: 1, wrong: [-128 -1]}

- reason: '`detect_negative` and `detect_positive` have no effect.'
  op: isinf
  row: all.undetected
  pins:
    float16 -> bool detect_negative=false detect_positive=false: {fails: 2, wrong: [inf -> true, -inf -> true], ulps: 1, digest: 7-c1814c-8dbf89-931-8dbf89}
    float16 -> bool detect_negative=false detect_positive=true: {fails: 1, wrong: [-inf -> true], ulps: 1, digest: 7-c1814c-79f753-931-79f753}
    float16 -> bool detect_negative=true detect_positive=false: {fails: 1, wrong: [inf -> true], ulps: 1, digest: 7-c1814c-521823-931-521823}
    float32 -> bool detect_negative=false detect_positive=false: {fails: 2, wrong: [inf -> true, -inf -> true], ulps: 1, digest: 47-b3aa40-9ab6f1-931-9ab6f1}
    float32 -> bool detect_negative=false detect_positive=true: {fails: 1, wrong: [-inf -> true], ulps: 1, digest: 47-b3aa40-88abc7-931-88abc7}
    float32 -> bool detect_negative=true detect_positive=false: {fails: 1, wrong: [inf -> true], ulps: 1, digest: 47-b3aa40-5f6664-931-5f6664}
    float64 -> bool detect_negative=false detect_positive=false: {fails: 2, wrong: [inf -> true, -inf -> true], ulps: 1, digest: 7-ad880f-e943cf-931-e943cf}
    float64 -> bool detect_negative=false detect_positive=true: {fails: 1, wrong: [-inf -> true], ulps: 1, digest: 7-ad880f-13efbf-931-13efbf}
    float64 -> bool detect_negative=true detect_positive=false: {fails: 1, wrong: [inf -> true], ulps: 1, digest: 7-ad880f-6c532a-931-6c532a}

- reason: Left out, alpha is the float64 0.01, where ONNX's is the float32.
  entries:
  - op: leaky_relu
    row: floats.exact
    forms: [defaults]
    pins:
      float64 alpha=0.01: {fails: 8, wrong: [-1 -> -0.01, -3 -> -0.03, -2147483648 -> -21474836.48, 0xc3f0000000000000 -> 0xc3847ae147ae147b], ulps: 1000000, digest: 153-09a7f3-4f53cd-931-cfba64}
  - op: leaky_relu
    row: floats.inexact
    forms: [defaults]
    pins:
      float64 alpha=0.01: {fails: 43, wrong: [0xffeffffffffffffe -> 0xff847ae147ae147a, 0xbfbc9114b33a9c7f -> 0xbf52485f2b06ca8f, -1.324701445666981 -> 0xbf8b21402ee366de, 0xc02fb35ae3bef05c -> 0xbfc449d3c4f514b6], right: [-5e-324, '0xc05df5847458edd9'], ulps: 1000000, digest: 153-09a7f3-4f53cd-931-4481d8}

- reason: With an alpha of 0, whatever is not above zero gives +0, even NaN.
  entries:
  - op: leaky_relu
    row: floats.exact_zero
    pins:
      bfloat16 alpha=0.0: {fails: 1, wrong: [0xff7f -> 0], ulps: 0, digest: 7-ca4450-1c13d0-931-1c13d0}
      float16 alpha=0.0: {fails: 1, wrong: [-65504 -> 0], ulps: 0, digest: 7-c1814c-acf8f7-931-acf8f7}
      float32 alpha=0.0: {fails: 61, wrong: [-1 -> 0, 0xbdfa9c7f -> 0, 0xc0646b4a -> 0, 0xc2f8edd9 -> 0], ulps: 0, digest: 135-0242ca-2e69a6-931-80ce59}
      float64 alpha=0.0: {fails: 1, wrong: [0xffefffffffffffff -> 0], ulps: 0, digest: 7-ad880f-2af45e-931-2af45e}
  - op: leaky_relu
    row: floats.flat_neg_inf
    pins:
      bfloat16 alpha=0.0: {fails: 1, wrong: [-inf -> 0], digest: 7-ca4450-bac88f-931-bac88f}
      float16 alpha=0.0: {fails: 1, wrong: [-inf -> 0], digest: 7-c1814c-8d0d1f-931-8d0d1f}
      float32 alpha=0.0: {fails: 1, wrong: [-inf -> 0], digest: 135-0242ca-add463-931-add463}
      float64 alpha=0.0: {fails: 1, wrong: [-inf -> 0], digest: 7-ad880f-f5f136-931-f5f136}
  - op: leaky_relu
    row: floats.nan
    pins:
      bfloat16 alpha=0.0: {fails: 1, wrong: [nan -> 0], digest: 7-ca4450-0d3c1c-931-0d3c1c}
      float16 alpha=0.0: {fails: 1, wrong: [nan -> 0], digest: 7-c1814c-ffdc8b-931-ffdc8b}
      float32 alpha=0.0: {fails: 8, wrong: [nan -> 0, snan -> 0, 0x7fffffff -> 0, 0xffbfffff -> 0], digest: 135-0242ca-7a9b07-931-1df1d5}
      float64 alpha=0.0: {fails: 1, wrong: [nan -> 0], digest: 7-ad880f-147f1d-931-147f1d}

- reason: A zero is treated as negative, so its sign depends on alpha.
  op: leaky_relu
  row: floats.not_negative
  pins:
    bfloat16 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], right: [inf, '2.03125'], ulps: 0, digest: 15-767e7f-315e1c-931-315e1c}
    bfloat16 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x7f7f'], ulps: 0, digest: 7-ca4450-b79b15-931-b79b15}
    float16 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], right: [inf, '2.00390625'], ulps: 0, digest: 15-5c4592-315e1c-931-315e1c}
    float16 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '65504'], ulps: 0, digest: 7-c1814c-b79b15-931-b79b15}
    float32 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], right: [inf, '0x42fd85da'], only: [0 -0], ulps: 0, digest: 151-dc7acf-4fe7e8-931-4fe7e8}
    float32 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x42fd85da'], only: ['-0'], ulps: 0, digest: 135-0242ca-750866-931-750866}
    float64 alpha=-0.5: {fails: 2, wrong: [0 -> -0, -0 -> 0], right: [inf, '2.000000000000001'], ulps: 0, digest: 15-b2343b-0476fe-931-0476fe}
    float64 alpha=0.0: {fails: 1, wrong: [-0 -> 0], right: ['0', '0x7fefffffffffffff'], ulps: 0, digest: 7-ad880f-b9a162-931-b9a162}

- reason: With no terms, the result is left unwritten.
  entries:
  - op: matmul
    row: floats.empty
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: matmul
    row: floats.empty_zero
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: matmul
    row: integers.empty
    from: [int32, int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: matmul
    row: integers.empty
    from: [int64]
    to: [int64]
    flaky: true
  - op: matmul
    row: integers.empty
    from: [uint32]
    to: [uint32]
    flaky: true
  - op: matmul
    row: integers.empty
    from: [uint64]
    to: [uint64]
    flaky: true
  - op: matmul_integer
    row: integers.empty
    from: [int8, uint8, 'int8,uint8', 'uint8,int8']
    to: [int32]
    flaky: true
  - op: reduce_logsumexp
    row: floats.empty
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: reduce_mean
    row: floats.empty
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: reduce_prod
    row: floats.empty
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: reduce_prod
    row: integers.empty
    from: [int32, int64, uint32, uint64]
    flaky: true
  - op: reduce_sum
    row: floats.empty
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: reduce_sum
    row: integers.empty
    from: [int32, int64, uint32, uint64]
    flaky: true
  - op: vecdot
    row: floats.empty_zero
    from: [float16, bfloat16, float32, float64]
    flaky: true
  - op: vecdot
    row: integers.empty
    from: [int32, int64, uint32, uint64]
    flaky: true

- reason: The fold starts from the extreme finite value, which hides an infinity.
  entries:
  - op: max
    row: all.numbers
    tried: [body, alone, tail]
    pins:
      float32: {fails: 3, wrong: [(-inf) -> 0xff7fffff, (-inf*3) -> 0xff7fffff, (-inf*2) -> 0xff7fffff], right: [(0), (1.5*8 0x7f7fffff 1.5*9 0x7f7fffff)], ulps: 1, digest: 321-40235b-e1de99-593-111501}
  - op: maximum
    row: all.y_by_inf
    pins:
      float16: {fails: 1, wrong: [-inf -inf -> -65504], right: [-inf 1.5, -inf inf], ulps: 1, digest: 143-191fa5-19ec91-931-19ec91}
      float32: {fails: 1, wrong: [-inf -inf -> 0xff7fffff], right: [-inf 1.5, 0xbff588b4 inf], only: [-inf, -inf], ulps: 1, digest: 771-707f3c-cf537f-931-cf537f}
      float64: {fails: 1, wrong: [-inf -inf -> 0xffefffffffffffff], right: [-inf 1.5, -inf inf], ulps: 1, digest: 149-bed078-a8b27e-931-a8b27e}
  - op: min
    row: all.numbers
    tried: [body, alone, tail]
    pins:
      float32: {fails: 3, wrong: [(inf) -> 0x7f7fffff, (inf*3) -> 0x7f7fffff, (inf*2) -> 0x7f7fffff], right: [(0), (1.5*8 0x7f7fffff 1.5*9 0x7f7fffff)], ulps: 1, digest: 321-40235b-dc0589-593-952736}
  - op: minimum
    row: all.y_by_inf
    pins:
      float16: {fails: 1, wrong: [inf inf -> 65504], right: [inf 1.5, inf -inf], ulps: 1, digest: 145-85cf71-83db90-931-83db90}
      float32: {fails: 1, wrong: [inf inf -> 0x7f7fffff], right: [inf 1.5, 0xbff588b4 -inf], only: [inf, inf], ulps: 1, digest: 770-bc7e24-216b12-931-216b12}
      float64: {fails: 1, wrong: [inf inf -> 0x7fefffffffffffff], right: [inf 1.5, inf -inf], ulps: 1, digest: 151-e2ef41-9b821c-931-9b821c}
  - op: reduce_max
    row: all.numbers
    pins:
      float16: {fails: 2, wrong: [(-inf) -> -65504, (-inf*3) -> -65504], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 1, digest: 132-6e4362-110d44-931-110d44}
      float32: {fails: 4, wrong: [(-inf) -> 0xff7fffff, (-inf*3) -> 0xff7fffff, (-inf*2) -> 0xff7fffff, (-inf*35) -> 0xff7fffff], right: [(0), (1.5*258 0x7f7fffff)], ulps: 1, digest: 438-037b37-9c0c81-931-c335c4}
      float64: {fails: 2, wrong: [(-inf) -> 0xffefffffffffffff, (-inf*3) -> 0xffefffffffffffff], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-455b81-931-455b81}
  - op: reduce_min
    row: all.numbers
    pins:
      float16: {fails: 2, wrong: [(inf) -> 65504, (inf*3) -> 65504], right: [(0), (1.5*8 65504 1.5*9 65504)], ulps: 1, digest: 132-6e4362-45458e-931-45458e}
      float32: {fails: 4, wrong: [(inf) -> 0x7f7fffff, (inf*3) -> 0x7f7fffff, (inf*2) -> 0x7f7fffff, (inf*35) -> 0x7f7fffff], right: [(0), (1.5*258 0x7f7fffff)], ulps: 1, digest: 438-037b37-2f8d4f-931-ac0646}
      float64: {fails: 2, wrong: [(inf) -> 0x7fefffffffffffff, (inf*3) -> 0x7fefffffffffffff], right: [(0), (1.5*8 0x7fefffffffffffff 1.5*9 0x7fefffffffffffff)], ulps: 1, digest: 132-8973ee-750b8f-931-750b8f}

- reason: 0 * x is rewritten to 0.
  entries:
  - op: multiply
    row: floats.nan
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [0 nan -> 0, nan 0 -> 0], right: [nan 1.5, nan nan], digest: 175-d05ab0-4f53cd-931-65306a}
      float16: {fails: 2, wrong: [0 nan -> 0, nan 0 -> 0], right: [nan 1.5, nan nan], digest: 181-fde612-4f53cd-931-ad6e79}
      float32: {fails: 8, wrong: [0 nan -> 0, 0 snan -> 0, nan 0 -> 0, -snan 0 -> 0], right: [nan 1.5, 0xbff588b4 nan], digest: 927-bae568-4f53cd-931-d3340b}
      float64: {fails: 2, wrong: [0 nan -> 0, nan 0 -> 0], right: [nan 1.5, nan nan], digest: 187-bae321-4f53cd-931-a47237}
  - op: multiply
    row: floats.zero
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> 0], right: [0 1.5, 0 0.5], ulps: 0, digest: 175-d05ab0-4f53cd-931-e99136}
      float16: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> 0], right: [0 1.5, 0 0.5], ulps: 0, digest: 181-fde612-4f53cd-931-e99136}
      float32: {fails: 22, wrong: [-1 0 -> 0, 0 -1 -> 0, 0 -0 -> 0, 0x80000001 0 -> 0], right: [0 1.5, 0x00000001 0], ulps: 0, digest: 927-bae568-4f53cd-931-f543f8}
      float64: {fails: 2, wrong: [0 -0 -> 0, -0 0 -> 0], right: [0 1.5, 0 0.5], ulps: 0, digest: 187-bae321-4f53cd-931-a848e5}
  - op: multiply
    row: floats.zero_times_inf
    forms: [literal]
    pins:
      bfloat16: {fails: 4, wrong: [0 inf -> 0, 0 -inf -> 0, inf 0 -> 0, -inf 0 -> 0], right: [-0 inf, -inf -0], digest: 175-d05ab0-4f53cd-931-98a7a5}
      float16: {fails: 4, wrong: [0 inf -> 0, 0 -inf -> 0, inf 0 -> 0, -inf 0 -> 0], right: [-0 inf, -inf -0], digest: 181-fde612-4f53cd-931-9e12fd}
      float32: {fails: 4, wrong: [0 inf -> 0, 0 -inf -> 0, inf 0 -> 0, -inf 0 -> 0], right: [-0 inf, -inf -0], digest: 927-bae568-4f53cd-931-771ca6}
      float64: {fails: 4, wrong: [0 inf -> 0, 0 -inf -> 0, inf 0 -> 0, -inf 0 -> 0], right: [-0 inf, -inf -0], digest: 187-bae321-4f53cd-931-341d7d}
  - op: selu
    row: floats.flat_inf
    tried: [body]
    pins:
      float32 alpha=1.6732632 gamma=0.0: {fails: 1, wrong: [inf -> 0], digest: 1646-3b8c7b-58e8b6-0cd-58e8b6}
      float32 alpha=2.0 gamma=0.0: {fails: 1, wrong: [inf -> 0], digest: 1646-3b8c7b-58e8b6-0cd-58e8b6}

- reason: With a literal base of 1 or exponent of 0, a signalling NaN gives 1.
  op: pow
  row: floats.snan
  forms: [constant, literal]
  pins:
    float32: {fails: 6, wrong: [1 snan -> 1, 1 -snan -> 1, snan -0 -> 1, -snan -0 -> 1], right: [snan 1.5, -snan -snan], digest: 1875-39c6ad-4f53cd-931-8ece4d}

- reason: A zero is multiplied by the slope, so it can change its sign or become NaN.
  op: prelu
  row: floats.not_negative
  tried: [body]
  pins:
    float16: {fails: 8, wrong: [0 -0 -> -0, 0 -inf -> nan, -0 -0 -> 0, -0 nan -> nan], right: [0 1.5, 2.4921875 -4.32421875], only: [0 -0, inf nan -0 -inf], digest: 151-99409e-069bdb-0cd-b52223}
    float32: {fails: 33, wrong: [0 -1 -> -0, 0 nan -> nan, -0 -0 -> 0, 0 0x80000001 -> -0], right: [0 1.5, 0x3f15d9b6 0xbc53780b], only: [0 -0], digest: 839-f4fc72-46eeca-0cd-e61862}
    float64: {fails: 8, wrong: [0 -0 -> -0, 0 -inf -> nan, -0 -0 -> 0, -0 nan -> nan], right: [0 1.5, 21.973500021084728 -3.80758025973915], only: [0 -0, inf nan -0 -inf], digest: 157-be5391-f1d519-0cd-226418}

- reason: With no elements the result is never written, so it holds whatever was in memory.
  entries:
  - op: reduce_l1
    row: floats.empty
    from: [float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_l1
    row: integers.empty
    from: [int32, int64, uint32, uint64]
    flaky: true
  - op: reduce_l2
    row: floats.empty
    from: [float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_log_sum
    row: floats.empty
    from: [float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_max
    row: all.empty
    from: [int8, int32, int64, uint8, uint32, uint64, float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_min
    row: all.empty
    from: [int8, int32, int64, uint8, uint32, uint64, float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_sum_square
    row: floats.empty
    from: [float64, float32, float16, bfloat16]
    flaky: true
  - op: reduce_sum_square
    row: integers.empty
    from: [int32, int64, uint32, uint64]
    flaky: true

- reason: An infinite highest element is taken from itself, which gives NaN.
  entries:
  - op: reduce_logsumexp
    row: floats.no_number
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 6, wrong: [(-inf) -> nan, (-inf*3) -> nan, (-inf*64) -> nan, (-inf*5000) -> nan], digest: 647-4f9820-bd8076-3fb-04115b}
  - op: reduce_logsumexp
    row: floats.pos_inf
    tried: [body, alone, tail, scalar, constant, literal, defaults, lengths, mixed, empty, long, outer, tiles]
    pins:
      bfloat16: {fails: 77, wrong: [(inf) -> nan, '(1:-0.5:2*12 inf -0.5:2:1*6) -> nan', (1*47 inf 1*16) -> nan, (1*2 inf*4998) -> nan], digest: 647-4f9820-b6316a-3fb-13d958}
      float16: {fails: 77, wrong: [(inf) -> nan, '(1:-0.5:2*12 inf -0.5:2:1*6) -> nan', (1*47 inf 1*16) -> nan, (1*2 inf*4998) -> nan], digest: 640-d796b3-e21ceb-3fb-a3756d}
      float32: {fails: 77, wrong: [(inf) -> nan, '(1:-0.5:2*12 inf -0.5:2:1*6) -> nan', (1*47 inf 1*16) -> nan, (1*2 inf*4998) -> nan], digest: 647-7c0dc2-134e24-3fb-b710e5}
      float64: {fails: 77, wrong: [(inf) -> nan, '(1:-0.5:2*12 inf -0.5:2:1*6) -> nan', (1*47 inf 1*16) -> nan, (1*2 inf*4998) -> nan], digest: 647-705e45-9a97a0-3fb-336773}

- reason: An infinite divisor gives NaN.
  entries:
  - op: remainder
    row: floats.by_like_inf
    pins:
      bfloat16: {fails: 2, wrong: [1.5 inf -> nan, -1 -inf -> nan], digest: 164-e9e798-e1bae2-931-e1bae2}
      float16: {fails: 2, wrong: [1.5 inf -> nan, -1 -inf -> nan], digest: 164-2fcff0-aeb8ce-931-aeb8ce}
      float32: {fails: 20, wrong: [1.5 inf -> nan, -3 -inf -> nan, 0x7f7fffff inf -> nan, 0x80000001 -inf -> nan], digest: 852-ed1f65-84a001-931-77d3bf}
      float64: {fails: 2, wrong: [1.5 inf -> nan, -1 -inf -> nan], digest: 168-80b514-7cffee-931-7cffee}
  - op: remainder
    row: floats.by_unlike_inf
    pins:
      bfloat16: {fails: 2, wrong: [1.5 -inf -> nan, -1 inf -> nan], digest: 164-e9e798-e62a83-931-e62a83}
      float16: {fails: 2, wrong: [1.5 -inf -> nan, -1 inf -> nan], digest: 164-2fcff0-9d359d-931-9d359d}
      float32: {fails: 20, wrong: [1.5 -inf -> nan, -3 inf -> nan, 0x7f7fffff -inf -> nan, 0x00000001 -inf -> nan], digest: 852-ed1f65-f25cb2-931-8937dc}
      float64: {fails: 2, wrong: [1.5 -inf -> nan, -1 inf -> nan], digest: 168-80b514-05498f-931-05498f}
  - op: remainder
    row: floats.zero_by_inf
    pins:
      bfloat16: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> 0 or nan, -0 inf -> nan, -0 -inf -> nan], digest: 164-e9e798-5f5259-931-431d40}
      float16: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> 0 or nan, -0 inf -> nan, -0 -inf -> nan], digest: 164-2fcff0-c12d98-931-011645}
      float32: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> 0 or nan, -0 inf -> nan, -0 -inf -> nan], digest: 852-ed1f65-b10a86-931-bd5495}
      float64: {fails: 4, wrong: [0 inf -> nan, 0 -inf -> 0 or nan, -0 inf -> nan, -0 -inf -> nan], digest: 168-80b514-2e895d-931-b32c93}

- reason: The remainder of a literal 0 is rewritten to 0.
  entries:
  - op: remainder
    row: floats.by_zero
    forms: [literal]
    pins:
      bfloat16: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [1.5 -0, -0 -0], digest: 164-e9e798-4f53cd-931-a7a082}
      float16: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [1.5 -0, -0 -0], digest: 164-2fcff0-4f53cd-931-a7a082}
      float32: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [1.5 -0, 0x80000001 0], only: ['0'], digest: 852-ed1f65-4f53cd-931-99333c}
      float64: {fails: 2, wrong: [0 0 -> 0, 0 -0 -> 0], right: [1.5 -0, -0 -0], digest: 168-80b514-4f53cd-931-56c0ca}
  - op: remainder
    row: floats.nan
    forms: [literal]
    pins:
      bfloat16: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 164-e9e798-4f53cd-931-f83b44}
      float16: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 164-2fcff0-4f53cd-931-79e1c1}
      float32: {fails: 4, wrong: [0 nan -> 0, 0 -nan -> 0, 0 snan -> 0, 0 -snan -> 0], right: [nan 1.5, 0xbff588b4 nan], only: ['0'], digest: 852-ed1f65-4f53cd-931-6f367b}
      float64: {fails: 1, wrong: [0 nan -> 0], right: [nan 1.5, nan nan], only: ['0', nan], digest: 168-80b514-4f53cd-931-b5e321}

- reason: The result is wrong where x / y is rounded, overflows or underflows.
  entries:
  - op: remainder
    row: floats.exact
    pins:
      bfloat16: {fails: 7, wrong: [1.5 0x007f -> 0, 0xdcf4 0x97b7 -> inf, 0xd95b 0x2163 -> 0, 25088 0.1689453125 -> 0.12890625], right: [1 1.5, 21.875 -3.78125], ulps: 38516, digest: 164-e9e798-635707-931-4e7367}
      float16: {fails: 35, wrong: [-65504 1.5 -> inf, 118.25 -19.421875 -> -17.75, -31.109375 0xb5af -> -0.203125, -59.28125 0x2c31 -> 0], right: [1 1.5, 2.4921875 -4.32421875], ulps: 46080, digest: 164-2fcff0-fdda9c-931-03ca01}
      float32: {fails: 78, wrong: [0x7f7ffffe 1.5 -> 0, 0x7f68ba2d 0x7e3a2e8a -> 0x73800000, 0xc039b761 0x3e5a846f -> 0x3daf9000, 0x3f15d9b6 0xbc53780b -> 0xbc092480], right: [1 1.5, 0xc05a7708 0xbf9670a1], ulps: 1000000, digest: 852-ed1f65-3e0b1e-931-1ed0ea}
      float64: {fails: 37, wrong: [0xffefffffffffffff 1.5 -> inf, 0xffe1745d1745d174 0x7fc745d1745d1745 -> 0, 0xc00737a074c5b761 0x3fcb57ddd9dc846f -> 0x3fb6a8353b679000, 21.973500021084728 -3.80758025973915 -> 0xbfebe745d3345020], right: [1 1.5, 0xbfdba9f7036b008b 0xbffb9caf3a3471be], ulps: 1000000, digest: 168-80b514-7a2f25-931-163d8f}
  - op: remainder
    row: floats.exact_zero
    pins:
      bfloat16: {fails: 2, wrong: [1.5 0x0001 -> -inf, 1.5 0x8001 -> -inf], right: [0 1.5, 0xff40 1.5], only: ['1.5'], ulps: 32640, digest: 164-e9e798-5ca2f3-931-5ca2f3}
      float16: {fails: 2, wrong: [1.5 0x0001 -> -inf, 1.5 0x8001 -> -inf], right: [0 1.5, -2 2], only: ['1.5'], ulps: 31744, digest: 164-2fcff0-383f79-931-383f79}
      float32: {fails: 95, wrong: [1.5 0x80800000 -> 0, -3 0x00000002 -> inf, 0xff7fffff 0.5 -> inf, 0x80000001 0x80000001 -> 0], right: [0 1.5, 0x00000002 0x00000001], ulps: 1000000, digest: 852-ed1f65-f28e49-931-b99d67}
      float64: {fails: 2, wrong: [1.5 5e-324 -> -inf, 1.5 -5e-324 -> -inf], right: [0 1.5, -2 2], only: ['1.5'], ulps: 1000000, digest: 168-80b514-5d5880-931-5d5880}
  - op: remainder
    row: floats.inexact
    pins:
      float32: {fails: 3, wrong: [0x00000002 0xff7fffff -> 0x00000002, 0x80000002 0x7f7fffff -> 0x80000002, 0x177219d3 0xea7b5bf5 -> 0x177219d3], right: [0x80800000 1.5, 0xbe258925 0x4017f7fe], only: [0x00000002 0x177219d3 0x80000002, 0x7f7fffff 0xea7b5bf5 0xff7fffff], ulps: 1000000, digest: 852-ed1f65-e14048-931-22c771}
      float64: {fails: 1, wrong: [0x177219d30e7a269f 0xea7b5bf55eb561a4 -> 0x177219d30e7a269f], right: [-5e-324 1.5, 0xbf7da51a898178ff 0x3fdf4597a75a4cac], only: ['0x177219d30e7a269f', '0xea7b5bf55eb561a4'], ulps: 1000000, digest: 168-80b514-1bbfed-931-1bbfed}

- reason: float16 is computed in float32 and rounded again, which misses a value next to a tie.
  op: sin
  row: floats.inexact
  pins:
    float16: {fails: 1, wrong: [0xb2b3 -> 0xb2a6], right: ['1', '-32544'], only: ['0xb2b3'], ulps: 1, digest: 1626-56d3e1-52ef56-931-52ef56}

- reason: An unsigned 0 - x is rewritten to 0.
  op: subtract
  row: integers.overflow
  forms: [literal]
  pins:
    uint32: {fails: 10, wrong: [0 3 -> 0, 0 32 -> 0, 0 7201 -> 0, 0 61 -> 0], right: [1 3, 4294967294 4294967295], only: ['0'], ulps: 1000000, digest: 155-bc551b-4f53cd-931-bdef48}
    uint64: {fails: 3, wrong: [0 3 -> 0, 0 0xffffffffffffffff -> 0, 0 1 -> 0], right: [1 3, 0x2e8ba2e8ba2e8ba1 0x2e8ba2e8ba2e8ba2], ulps: 1000000, digest: 55-ffeb5f-4f53cd-931-79561b}

- reason: It multiplies by a mask of 0 or 1, so a negative input gives -0, and an infinite one can give NaN.
  entries:
  - op: thresholded_relu
    row: floats.neg_inf
    tried: [body, alone, tail]
    pins:
      float32 alpha=-2.0: {fails: 1, wrong: [-inf -> nan], digest: 145-acb3a4-30ff78-593-30ff78}
      float32 alpha=0.0: {fails: 1, wrong: [-inf -> nan], digest: 143-6c8472-30ff78-593-30ff78}
      float32 alpha=0.3: {fails: 1, wrong: [-inf -> nan], digest: 151-93e302-30ff78-593-30ff78}
      float32 alpha=1.0: {fails: 1, wrong: [-inf -> nan], digest: 462-d51517-30ff78-593-30ff78}
  - op: thresholded_relu
    row: floats.not_above
    tried: [body, alone, tail]
    pins:
      float32 alpha=-2.0: {fails: 39, wrong: [0xff7ffffe -> -0, 0xc0400001 -> -0, 0xc145d6de -> -0, 0xc2f8edd9 -> -0], ulps: 0, digest: 145-acb3a4-a2f9c4-593-b70b52}
      float32 alpha=0.0: {fails: 66, wrong: [-0 -> -0, 0xfe800001 -> -0, 0xc026f2ce -> -0, 0xc2f8edd9 -> -0], right: ['0'], ulps: 0, digest: 143-6c8472-96f682-593-b2456e}
      float32 alpha=0.3: {fails: 69, wrong: [-0 -> -0, 0xbf333336 -> -0, 0xc01313a8 -> -0, 0xc2f8edd9 -> -0], right: ['0', '0x3e8d06ab'], ulps: 0, digest: 151-93e302-fa74f9-593-61ca4a}
      float32 alpha=1.0: {fails: 228, wrong: [-0 -> -0, 0xafc56a51 -> -0, 0xc1b332b2 -> -0, 0xfed3a261 -> -0], right: ['0', '0x3f755166'], ulps: 0, digest: 462-d51517-621e0f-593-efa5e3}
