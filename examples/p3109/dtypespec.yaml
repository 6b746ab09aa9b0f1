# yaml-language-server: $schema=../../schema/project.schema.json
format: 1
extends: shipped
package: p3109_kernels
namespace: p3109
generate:
  outputs: [python, vectors, cpp]
  profiles: [default]
