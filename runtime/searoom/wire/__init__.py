"""Bytes to reports, and commands to bytes."""
