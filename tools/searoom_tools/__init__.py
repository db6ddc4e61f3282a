"""The command line, and the work that is done ashore."""
