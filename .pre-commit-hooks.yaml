- id: dtypespec-generate-check
  name: generated files match the spec
  description: Fails if `dtypespec generate` would change a file.
  entry: dtypespec generate --check
  language: python
  pass_filenames: false
  always_run: true  # a commit that only deletes a file gives a hook no file names
