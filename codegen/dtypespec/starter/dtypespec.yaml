# yaml-language-server: $schema=.schema/project.schema.json
format: 1

# Every shipped dtype, op and profile is available here. This folder holds only what is yours.
extends: shipped

package: chip_kernels  # the generated Python package
namespace: chip        # the generated C++ namespace

generate:
  outputs: [python, cpp, vectors, docs]
  profiles: [mychip]   # these and their ancestors get kernels and docs
  vectors: [mychip]    # these get vectors and C++ headers
