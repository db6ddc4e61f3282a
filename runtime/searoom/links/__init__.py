"""What is said to each kind of autopilot, and what is made of its replies. Bytes in and bytes out, with no I/O."""
