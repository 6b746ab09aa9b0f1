"""A small emitter for each kind of output, thin Jinja templates, and one writer."""
