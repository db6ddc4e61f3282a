"""The one error that users are meant to see."""

from pathlib import Path


class InputError(ValueError):
    """Bad usage or input. The message names the file, the field and the fix."""


def check_size(path: Path, limit_mb: int) -> None:
    try:
        size = path.stat().st_size
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    _refuse_if_over(path, size, limit_mb)


def read_limited(path: Path, limit_mb: int) -> bytes:
    """A user's file, or an InputError that says why not."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 2**20 + 1)
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    _refuse_if_over(path, len(data), limit_mb)
    return data


def _unreadable(path: Path, error: OSError | ValueError) -> InputError:
    cause = error.strerror if isinstance(error, OSError) else "this system cannot spell that name"
    return InputError(f"{path}: {cause}. Check the path.")


def _refuse_if_over(path: Path, size: int, limit_mb: int) -> None:
    if size > limit_mb * 2**20:
        raise InputError(f"{path}: larger than the limit of {limit_mb} MB. Check that it is the right file.")
