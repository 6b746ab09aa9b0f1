"""The lowered form of an op, and the one lowering that makes it."""
