"""The helm box: MicroPython for a Raspberry Pi Pico, between the computer and the actuators."""
