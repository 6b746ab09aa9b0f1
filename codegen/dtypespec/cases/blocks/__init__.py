"""Chooses whole blocks, for `quantize_blocks` and `dequantize_blocks`."""
