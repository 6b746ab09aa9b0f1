# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: fmod
about: What trunc_divide leaves. It has the dividend's sign, as C's fmod does.
inputs: [x, y]
value: fmod(x, y)

tables:
  floats:
    dtypes: {x: float}
    rows:
      nan:        {some: nan, then: nan}
      x_inf:      {x: inf, y: [finite, inf], then: nan, source: onnx-mod}
      by_zero:    {y: zero, then: invalid}
      by_inf:     {y: inf, then: x, source: onnx-mod}
      exact_zero: {value: zero, then: zero, sign: x}
      include: float_result

  integers:
    dtypes: {x: integer}
    rows:
      by_zero:          {y: zero, then: 0}
      min_by_minus_one: {x: -min, y: -one, then: 0, why: The remainder exists although the quotient overflows.}
      include: integer_result

examples:
  - {inputs: [-7, 2], from: int32}
  - {inputs: [-4, 2], from: float32}
  - {inputs: [1e30, 7], from: float32}
