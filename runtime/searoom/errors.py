"""The one error that users are meant to see."""

from pathlib import Path


class InputError(ValueError):
    """Bad usage or input. The message names the file, the field and the fix."""


def read_limited(path: Path, limit_mb: int) -> bytes:
    """A user's file, or an InputError that says why not."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None
    if len(data) > limit_mb * 2**20:
        raise InputError(f"{path}: larger than the limit of {limit_mb} MB. Check that it is the right file.")
    return data
