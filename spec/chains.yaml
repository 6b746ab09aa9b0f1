# yaml-language-server: $schema=../schema/chains.schema.json
format: 1

# Runs of one-input ops that optimisers are tempted to merge. `check` judges each by composing the tables.
chains:
  - ops: [cast, cast]
    dtypes: [bool, int8, int32, float16, float32, float64]
    why: The first cast may lose something that a single cast keeps.
  - ops: [abs, sqrt]
    dtypes: float32
    why: Without abs, a negative input gives NaN.
  - ops: [square, sqrt]
    dtypes: [float16, float32]
    why: This is not abs, since the square overflows and underflows.
  - ops: [square, abs, sqrt]
    dtypes: float32
    why: This is not abs, since the square overflows and underflows.
  - ops: [sqrt, square]
    dtypes: float32
    why: This is not the identity, since a negative input gives NaN.
  - ops: [reciprocal, reciprocal]
    dtypes: float32
    why: This is not the identity, since each step rounds and may overflow.
  - ops: [negative, abs]
    dtypes: [int32, float32]
    why: The sign of zero and the lowest integer must come out as from abs alone.
  - ops: [negative, relu]
    dtypes: [int32, float32]
    why: Turned into a minimum, it may treat NaN and the lowest integer otherwise.
  - ops: [relu, cast]
    dtypes: [bool, int32, float32]
    why: Swapping the two changes NaN and the values that round to zero.
  - ops: [floor, cast]
    dtypes: [int32, float32]
    why: The cast truncates, so it cannot stand in for floor.
  - ops: [cast, isinf]
    dtypes: [bool, float16, float32]
    why: A finite value may overflow in the cast.
