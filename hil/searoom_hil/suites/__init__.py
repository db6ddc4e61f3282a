"""Built-in sets of scenarios."""
