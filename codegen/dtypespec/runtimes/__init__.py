"""One adapter for each real system. `base` is the interface, and `targets` finds an adapter by name."""
