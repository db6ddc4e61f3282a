"""Code that must also run under MicroPython, on a microcontroller beside the actuators."""
