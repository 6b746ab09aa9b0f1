"""What the generated tables stand on. Nothing here knows an op or a profile."""
