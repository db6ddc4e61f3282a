"""Copied to the top of the Pico's file system, where MicroPython runs it at every boot."""

from searoom_firmware.board import main

main()
