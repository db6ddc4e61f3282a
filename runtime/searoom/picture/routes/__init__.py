"""Route files, as plotters and ground stations save them."""
