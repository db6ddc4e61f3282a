"""The bench: a simulated boat and its traffic, which meet the runtime only through bytes."""
