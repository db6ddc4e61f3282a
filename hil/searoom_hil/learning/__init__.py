"""A Gymnasium environment on the batch simulator."""
