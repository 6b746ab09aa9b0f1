"""Proves a spec complete, and finds inputs that reach its cells."""
