"""One folder for each command that runs or compares systems."""
