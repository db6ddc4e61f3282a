"""ArduPilot Rover, in guided mode."""
