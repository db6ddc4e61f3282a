"""All of the boat's I/O: the fixed-rate loop, its ports, and the inference worker."""
