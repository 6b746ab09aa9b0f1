# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: cast
about: Converts each element to another dtype, rounding once from its exact value.
inputs: [x]
attributes:
  saturate:
    about: Give the nearest finite value for infinity and for overflow.
    values: [false, true]
    default: false
  rounding:
    about: Left out, a float result is rounded to nearest even and an integer result toward zero.
    values: [nearest_even, nearest_away, toward_zero, up, down, odd]
    on_request: [odd]
    see: {stochastic: cast_stochastic}
value: x

tables:
  to_bool:
    dtypes: {x: any, out: bool}
    rows:
      zero:  {x: zero, then: false}
      nan:   {x: nan, then: true, why: Only zeros are false., source: onnx-cast}
      other: {x: [nonzero, inf], then: true}

  float_to_int:
    dtypes: {x: float, out: integer}
    rounding: toward_zero
    rows:
      nan:      {x: nan, then: 0}
      pos_inf:  {x: +inf, then: max}
      neg_inf:  {x: -inf, then: min}
      too_high: {value: above_range, then: max}
      too_low:  {value: below_range, then: min}
      in_range: {value: in_range, then: rounded}

  int_to_int:
    dtypes: {x: [bool, integer], out: integer}
    rows:
      high_saturated: {value: above_range, saturate: true, then: max}
      low_saturated:  {value: below_range, saturate: true, then: min}
      out_of_range:   {value: out_of_range, then: wrapped, why: The low bits are kept., source: onnx-cast}
      in_range:       {value: in_range, then: rounded}

  to_float:
    dtypes: {x: any, out: float}
    rows:
      nan:                {x: nan, then: invalid}
      below_zero:
        x: [negative, -inf]
        out: unsigned_float
        then: invalid
        why: An unsigned format holds no negative number.
      inf_saturated:      {x: inf, saturate: true, then: max, sign: x}
      inf:                {x: inf, then: infinite, sign: x}
      zero_saturated:     {x: zero, out: not with_zero, saturate: true, then: smallest}
      zero:               {x: zero, then: zero, sign: x}
      overflow_saturated: {value: out_of_range, saturate: true, then: max, sign: x}
      include: float_result

  from_listed:
    dtypes: {x: listed, out: float}
    rows:
      include: cast.to_float

  to_listed:
    about: A list has no code for NaN or infinity, so it always saturates.
    dtypes: {x: float, out: listed}
    rows:
      include: listed_result

examples:
  - {inputs: [nan], from: float32, to: bool}
  - {inputs: [465], from: float32, to: float8_e4m3fn}
  - {inputs: [465], from: float32, to: float8_e4m3fn, attributes: {saturate: true}}
  - {inputs: [65519.99999999999], from: float64, to: float16}
  - {inputs: [-0.9], from: float32, to: uint8}
  - {inputs: [3e9], from: float32, to: int32}
  - {inputs: [200], from: int16, to: int8}
  - {inputs: [1.5], from: float32, to: float8_e8m0fnu}
  - {inputs: [0.3], from: float32, to: nf4}
