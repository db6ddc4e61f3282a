"""The helm's policy."""
