# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: block_scale
about: >-
  The scale of a block whose largest magnitude is x, for elements that reach limit and are multiplied by
  factor as well as by the scale.
inputs: [x, limit, factor]
attributes:
  rule:
    about: How the scale follows from x. Each rule has a table.
    values: [floor, ceil, rceil, even, ratio]
    default: floor
  epsilon:
    about: For the rule even, the gap between the largest elements over the power of two below them.
    dtype: float32
    values: [0.125]
    default: 0.125

tables:
  floor:
    about: OCP MX's rule. x lands in the elements' top binade, where it may be clamped.
    dtypes: &dtypes
      x: [float32, float64]
      limit: float32
      factor: float32
      out: [float8_e8m0fnu, float8_e4m3fn, float32]
    attributes: {rule: floor}
    value: pow(2, floor_log2(abs(x)) - floor_log2(limit * factor))
    rows:
      nan: {some: nan, then: nan, why: A NaN scale makes the whole block NaN.}
      inf: {some: inf, then: nan, why: A finite scale would pass an infinity off as a number.}
      negative: {when: [{limit: negative}, {factor: negative}], then: nan}
      zero:
        some: zero
        then: {first_held: [0, smallest]}
        why: A block of zeros gets the least scale, and so does every block if the factor is zero.
      overflow:  {value: out_of_range, then: max}
      underflow: {value: underflow, out: not with_zero, then: smallest}
      in_range:  {value: nonzero, then: rounded}

  ceil:
    about: As floor, but x is first raised to a power of two.
    dtypes: *dtypes
    attributes: {rule: ceil}
    value: pow(2, ceil_log2(abs(x)) - floor_log2(limit * factor))
    rows: {include: block_scale.floor}

  rceil:
    about: The least power of two under which x is not clamped.
    dtypes: *dtypes
    attributes: {rule: rceil}
    value: pow(2, ceil_log2(abs(x) / (limit * factor)))
    rows: {include: block_scale.floor}

  even:
    about: torchao's rule. As floor, but x is first rounded to the elements' precision, with ties away from zero.
    dtypes: *dtypes
    attributes: {rule: even}
    value: >-
      pow(2, floor_log2(abs(x) + pow(2, floor_log2(abs(x))) * abs(epsilon) / 2) - floor_log2(limit * factor))
    rows: {include: block_scale.floor}

  ratio:
    about: NVFP4's rule. The scale that would make x the largest element, rounded once.
    dtypes: *dtypes
    attributes: {rule: ratio}
    value: abs(x) / (limit * factor)
    rows: {include: block_scale.floor}

examples:
  - {inputs: [7.5, 6, 1], from: float32, to: float8_e8m0fnu}
  - {inputs: [7.5, 6, 1], from: float32, to: float8_e8m0fnu, attributes: {rule: rceil}}
  - {inputs: [0, 6, 1], from: float32, to: float8_e8m0fnu}
  - {inputs: [inf, 6, 1], from: float32, to: float8_e8m0fnu}
  - {inputs: [7.5, 6, 0.25], from: float32, to: float8_e4m3fn, attributes: {rule: ratio}}
