"""How fast the kernels, the edit loop and sweeps are, each as a ratio to a peer in the same run."""
