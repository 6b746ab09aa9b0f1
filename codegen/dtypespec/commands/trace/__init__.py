"""Runs a model, and judges each node on the inputs that it really got."""
