- id: dtypespec-generate-check
  name: generated files match the spec
  entry: dtypespec generate --check
  language: python
  pass_filenames: false
  always_run: true
