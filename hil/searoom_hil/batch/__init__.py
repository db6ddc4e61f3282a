"""Many boats at once: the world's kernels and the boat's own, joined in a compiled loop with no bytes between."""
