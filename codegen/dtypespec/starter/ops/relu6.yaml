# yaml-language-server: $schema=../.schema/op.schema.json
format: 1
op: relu6
about: x, limited to the range from 0 to 6.
inputs: [x]
value: min(x, 6)

tables:
  all:
    dtypes: {x: [int8, basic_float, chip_float8]}
    rows:
      # The first row that matches decides. Delete one, and `dtypespec validate` shows what is left open.
      nan:      {x: nan, then: nan}
      pos_inf:  {x: +inf, then: 6}
      too_low:  {x: [zero, negative, -inf], then: 0}
      positive: {x: positive, then: rounded}

examples:
  - {inputs: [7.5], from: float32}
