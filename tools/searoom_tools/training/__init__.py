"""Makes the models from the simulator. Needs the `train` extra."""
