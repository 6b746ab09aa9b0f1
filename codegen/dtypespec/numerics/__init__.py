"""Formats, exact rounding and the primitives of `value`. Knows nothing of YAML."""
