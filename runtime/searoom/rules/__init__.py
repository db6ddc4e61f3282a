"""Risk of collision, who gives way, and which orders the COLREGs permit."""
