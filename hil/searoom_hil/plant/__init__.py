"""The true boat: surge, sway and yaw, richer than the runtime's model of it."""
