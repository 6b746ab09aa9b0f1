# yaml-language-server: $schema=../../schema/dtypes.schema.json
format: 1

# The signed, extended 8-bit formats of the IEEE P3109 draft: one zero, one NaN, and two infinities.
dtypes:
  binary8p3: {kind: float, bits: 8, exponent: 5, bias: 16, nan: negative_zero, inf: true}
  binary8p4: {kind: float, bits: 8, exponent: 4, bias: 8, nan: negative_zero, inf: true}
