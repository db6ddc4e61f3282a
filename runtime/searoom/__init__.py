"""Collision avoidance for small uncrewed vessels."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from searoom.decision import Decision
    from searoom.errors import InputError
    from searoom.pilot import Pilot

__all__ = ["Decision", "InputError", "Pilot"]

_HOMES = {"Decision": "decision", "InputError": "errors", "Pilot": "pilot"}


def __getattr__(name: str) -> object:
    # Lazy, so that the command line and the inference worker do not pay for numba.
    if name not in _HOMES:
        raise AttributeError(f"module 'searoom' has no attribute {name!r}")
    return getattr(import_module(f"searoom.{_HOMES[name]}"), name)
