"""Chooses whole blocks, for `quantize_blocks` and `dequantize_blocks`.

- The largest magnitude lies on each side of where this rule, or another, changes the scale. That shows a
  wrong rule, a rounded logarithm and wrong limits.
- It lies in each lane with each sign, or twice with opposite signs. A tile has it in each row and column.
- Numbers lie on both sides of ties, under scales whose reciprocals are exact and inexact.
- A short block is much smaller than what lies past its end, which shows a read past the row.
- Zeros of both signs, subnormals, NaN and infinity show 0 / 0, and a maximum that drops NaN.
- A dequantiser gets every code, under ordinary, extreme and special scales.
"""
