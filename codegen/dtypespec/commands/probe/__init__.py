"""Runs a black box, and writes the profile that explains it."""
