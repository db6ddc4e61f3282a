"""Who has the helm, and what is wrong."""
