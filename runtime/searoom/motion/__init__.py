"""How own ship moves: the hull, the control law, and the paths that orders lead to."""
