# yaml-language-server: $schema=../schema/accumulators.schema.json
# How real units add up products. docs/accumulators.md explains the keys.
format: 1

accumulators:
  exact:
    about: The exact result, rounded once.
    exact: true

  volta:
    about: The tensor cores of NVIDIA's V100.
    source: [khattak-mikaitis, mma-sim]
    units:
      - dtypes: {x: float16, out: float32}
        evidence: measured
        nan: 0x7fffffff
        sum: {fuse: 4, align: 23, rounding: toward_zero, zero: positive}
      - dtypes: {x: float16, out: float16}
        evidence: measured
        nan: 0x7fff
        sum: {fuse: 4, align: 23, min_exponent: -19, zero: positive}

  turing:
    about: The tensor cores of NVIDIA's T4 and RTX 20 series.
    source: mma-sim
    units:
      - dtypes: {x: float16, out: float32}
        evidence: simulator
        nan: 0x7fffffff
        sum: {fuse: 8, align: 24, rounding: toward_zero, zero: positive}
      - dtypes: {x: float16, out: float16}
        evidence: simulator
        nan: 0x7fff
        sum: {fuse: 8, align: 24, min_exponent: -20, zero: positive}

  ampere:
    about: The tensor cores of NVIDIA's A100 and A2.
    source: [khattak-mikaitis, mma-sim]
    units:
      - dtypes: {x: [float16, bfloat16], out: float32}
        evidence: measured
        nan: 0x7fffffff
        sum: {fuse: 8, align: 24, min_exponent: -132, rounding: toward_zero, zero: positive}
      - dtypes: {x: float16, out: float16}
        evidence: measured
        nan: 0x7fff
        sum: {fuse: 8, align: 24, min_exponent: -20, zero: positive}
      - dtypes: {x: tf32, out: float32}
        evidence: measured
        nan: 0x7fffffff
        sum: {fuse: 4, align: 24, min_exponent: -132, rounding: toward_zero, zero: positive}

  ada:
    about: The tensor cores of NVIDIA's L40S and RTX 40 series.
    source: [khattak-mikaitis, mma-sim]
    units:
      - {dtypes: {x: [float16, bfloat16], out: float32}, evidence: measured, sum: ampere}
      - {dtypes: {x: float16, out: float16}, evidence: measured, sum: ampere}
      - {dtypes: {x: tf32, out: float32}, evidence: measured, sum: ampere}
      - dtypes: {x: &ocp [float8_e4m3fn, float8_e5m2], y: *ocp, out: float32}
        evidence: measured
        nan: 0x7fffffff
        sum: {fuse: 16, align: 13, bits: 13, rounding: toward_zero, zero: positive}
      - dtypes: {x: *ocp, y: *ocp, out: float16}
        evidence: measured
        nan: 0x7fff
        sum: {fuse: 16, align: 13, min_exponent: -20, zero: positive}

  hopper:
    about: The tensor cores of NVIDIA's H100 and H200. For float8 this is the instruction wgmma.
    source: [khattak-mikaitis, mma-sim]
    units:
      - dtypes: {x: [float16, bfloat16], out: float32}
        evidence: measured
        nan: 0x7fffffff
        sum: {fuse: 16, align: 25, min_exponent: -133, rounding: toward_zero, zero: positive}
      - dtypes: {x: float16, out: float16}
        evidence: measured
        nan: 0x7fff
        sum: {fuse: 16, align: 25, min_exponent: -21, zero: positive}
      - dtypes: {x: tf32, out: float32}
        evidence: measured
        about: The measured rows have four products, so the block of eight rests on the simulator.
        nan: 0x7fffffff
        sum: {fuse: 8, align: 25, min_exponent: -133, rounding: toward_zero, zero: positive}
      - dtypes: {x: *ocp, y: *ocp, out: float32}
        evidence: measured
        about: The measured rows have no addend.
        nan: 0x7fffffff
        sum: {fuse: 32, align: 13, bits: 13, rounding: toward_zero, zero: positive}
      - dtypes: {x: *ocp, y: *ocp, out: float16}
        evidence: simulator
        nan: 0x7fff
        sum: {fuse: 32, align: 13, min_exponent: -21, zero: positive}

  blackwell:
    about: The tensor cores of NVIDIA's B200. For floats of 8 bits or fewer this is the instruction tcgen05.mma.
    source: [khattak-mikaitis, mma-sim]
    units:
      - {dtypes: {x: [float16, bfloat16], out: float32}, evidence: measured, sum: hopper}
      - {dtypes: {x: float16, out: float16}, evidence: measured, sum: hopper}
      - dtypes: {x: tf32, out: float32}
        evidence: measured
        about: The measured rows have four products, so the block of eight rests on the simulator.
        sum: hopper
      - dtypes: {x: &small [float8_e4m3fn, float8_e5m2, float6_e2m3fn, float6_e3m2fn, float4_e2m1fn], y: *small,
                 out: float32}
        evidence: simulator
        nan: 0x7fffffff
        sum: &by_32 {fuse: 32, align: 25, min_exponent: -133, rounding: toward_zero, zero: positive}
      - dtypes: {x: *small, y: *small, out: float16}
        evidence: simulator
        nan: 0x7fff
        sum: {fuse: 32, align: 25, min_exponent: -21, zero: positive}
      - dtypes: {x: float4_e2m1fn, scale: [float8_e8m0fnu, float8_e4m3fn], out: float32}
        evidence: simulator
        about: MXFP4 and NVFP4. Each run of 16 products is summed exactly, and aligned by its scales.
        exponent: scales
        nan: 0x7fffffff
        sum: {every: 16, each: {fuse: 16, align: 35, into: unrounded},
              fuse: 4, align: 35, min_exponent: -139, rounding: toward_zero, zero: positive}
      - dtypes: {x: *small, y: *small, scale: float8_e8m0fnu, out: float32}
        evidence: simulator
        about: The other MX formats.
        nan: 0x7fffffff
        sum: *by_32

  hopper_mma_sync:
    about: >-
      The instruction mma.sync on NVIDIA's H100 and H200. It widens float8 to float16, and sums 32 products in two
      blocks. That it is this instruction is inferred from the fit to the measured rows.
    source: khattak-mikaitis
    units: &mma_sync
      - {dtypes: {x: [float16, bfloat16], out: float32}, evidence: measured, sum: hopper}
      - {dtypes: {x: float16, out: float16}, evidence: measured, sum: hopper}
      - {dtypes: {x: tf32, out: float32}, evidence: measured, sum: hopper}
      - dtypes: {x: *ocp, y: *ocp, out: float32}
        evidence: measured
        about: The measured rows are from the B200 alone.
        inputs: float16
        nan: 0x7fffffff
        sum:
          every: 32
          each:
            order: &two_blocks [0, 1, 4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 28, 29,
                                2, 3, 6, 7, 10, 11, 14, 15, 18, 19, 22, 23, 26, 27, 30, 31]
            fuse: 16
            align: 25
            rounding: toward_zero
            zero: positive
      - dtypes: {x: *ocp, y: *ocp, out: float16}
        evidence: measured
        inputs: float16
        nan: 0x7fff
        sum: {every: 32, each: {order: *two_blocks, fuse: 16, align: 25, min_exponent: -21, zero: positive}}

  blackwell_mma_sync:
    about: The instruction mma.sync on NVIDIA's B200. It does as on the H100.
    source: khattak-mikaitis
    units: *mma_sync

  cdna2:
    about: The matrix cores of AMD's MI200 series. For bfloat16 these are the instructions with the suffix _1k.
    source: mma-sim
    units:
      - dtypes: {x: [float16, bfloat16], out: float32}
        evidence: simulator
        flush_inputs: positive
        products: {into: float32, flush: true}
        sum: {every: 4, each: {order: pairs, flush: true}, flush: true}

  cdna3:
    about: The matrix cores of AMD's MI300 series. Its xf32 is tf32.
    source: mma-sim
    units:
      - dtypes: {x: [float16, bfloat16], out: float32}
        evidence: simulator
        product_limit: 128
        sum:
          <<: &join {align: 32, align_total: 24, cut: down, min_exponent: -126, guard: 31}
          every: 8
          each: &eight {fuse: 8, align: 24, into: unrounded}
      - dtypes: {x: tf32, out: float32}
        evidence: simulator
        product_limit: 128
        sum: {<<: *join, every: 4, each: {fuse: 4, align: 24, into: unrounded}}
      - dtypes: {x: &fnuz [float8_e4m3fnuz, float8_e5m2fnuz], y: *fnuz, out: float32}
        evidence: simulator
        sum:
          <<: *join
          drop_total: 25
          every: 16
          each: {lanes: 2, each: *eight, fuse: 2, align: 24, cut: down, into: unrounded}

  amx:
    about: Intel's instruction TDPBF16PS, on whole tiles of 32 products.
    source: intel-tdpbf16ps
    units:
      - dtypes: {x: bfloat16, out: float32}
        evidence: manual
        flush_inputs: signed
        sum: {every: 32, each: {lanes: 2, each: {flush: true}, order: pairs, flush: true}, flush: true}

  avx512_bf16:
    about: The x86 instruction VDPBF16PS, in one lane.
    units:
      - dtypes: {x: bfloat16, out: float32}
        evidence: measured
        about: The tests run the instruction on each processor that has it.
        flush_inputs: signed
        sum: {order: [1, 0], flush: true}

  arm_bfdot:
    about: Arm's instructions BFDOT and BFMMLA, with FPCR.EBF clear.
    units:
      - dtypes: {x: bfloat16, out: float32}
        evidence: simulator
        about: The simulator is QEMU.
        flush_inputs: signed
        products: &odd {rounding: odd, flush: true}
        nan: 0x7fc00000
        sum: {<<: *odd, every: 2, each: {<<: *odd, order: pairs}}

  pmaddubsw:
    about: The x86 instruction PMADDUBSW, whose results are then widened and added.
    units:
      - dtypes: {x: uint8, y: int8, out: int32}
        evidence: measured
        about: The tests run the instruction.
        sum: {every: 2, each: {fuse: 2, into: int16, saturate: true}}
