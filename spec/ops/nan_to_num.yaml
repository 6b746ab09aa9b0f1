# yaml-language-server: $schema=../../schema/op.schema.json
format: 1
op: nan_to_num
origin: shipped
about: Puts numbers in the place of NaN and the infinities. Each stops at the dtype's largest finite value.
inputs: [x]
attributes:
  nan: {about: What NaN becomes., dtype: float64, values: [0, -1.5], default: 0}
  posinf: {about: What +inf becomes., dtype: float64, values: [max, 0], default: max}
  neginf: {about: What -inf becomes., dtype: float64, values: [min, -1], default: min}

tables:
  floats:
    dtypes: {x: signed_float}
    rows:
      nan:     {x: nan, then: {nearest: "max(-largest, min(nan, largest))"}}
      pos_inf: {x: +inf, then: {nearest: "max(-largest, min(posinf, largest))"}}
      neg_inf: {x: -inf, then: {nearest: "max(-largest, min(neginf, largest))"}}
      finite:  {x: finite, then: x}

  integers:
    dtypes: {x: [bool, integer]}
    rows:
      unchanged: {then: x}

examples:
  - {inputs: [nan], from: float32}
  - {inputs: [inf], from: float16}
  - {inputs: [-inf], from: float32, attributes: {neginf: -1}}
