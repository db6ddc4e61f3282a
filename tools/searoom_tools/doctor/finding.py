"""What a check found."""

from typing import NamedTuple


class Finding(NamedTuple):
    good: bool
    subject: str
    words: str

    def __str__(self) -> str:
        return f"{'ok  ' if self.good else 'FAIL'}  {self.subject}: {self.words}"


def refusal(subject: str, error: Exception) -> Finding:
    return Finding(False, subject, str(error).removeprefix(f"{subject}: "))
