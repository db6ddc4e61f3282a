"""Reads a user's TOML file into typed tables, with errors that say what to mend."""

import difflib
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from searoom.errors import InputError, read_limited

LIMIT_MB = 1


class Table(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A TOML table in which an unknown key is an error."""


T = TypeVar("T", bound=Table)


def load_toml(path: Path, table: type[T]) -> T:
    try:
        text = read_limited(path, LIMIT_MB).decode("utf-8-sig")
        return msgspec.toml.decode(text, type=table)
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(str(error), table)}") from None
    except msgspec.DecodeError as error:
        # Escaped, so that a curly quote or a no-break space shows.
        found = re.search(r"at line (\d+)", str(error))
        line = f": {text.split(chr(10))[int(found[1]) - 1].strip()[:80]!a}" if found else ""
        raise InputError(f"{path}: not valid TOML: {error}. Mend that line{line}.") from None


def _explain(message: str, table: type[Table]) -> str:
    problem, _, place = message.partition(" - at `$.")
    place = place.rstrip("`")
    prefix = f"{place}: " if place else ""
    if unknown := re.search(r"unknown field `(.*)`", problem):
        known = [field.name for field in _type_at(table, place).fields]
        close = difflib.get_close_matches(unknown[1].lower(), known, n=1)
        fix = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."
        return f"{prefix}unknown key {unknown[1]}. {fix}"
    if missing := re.search(r"missing required field `(.*)`", problem):
        return f"{prefix}{missing[1]} is missing. Add it."
    if wrong := re.search(r"Invalid enum value (.*)", problem):
        choices = ", ".join(f'"{value}"' for value in _type_at(table, place).values)
        return f"{prefix}{wrong[1]} is not supported. Use one of: {choices}."
    if re.search(r"Expected `(int|float|bool).*got `str`", problem):
        problem += ". Take the quotes off."
    return f"{prefix}{problem.replace(' | null', '')}"


def _type_at(table: type[Table], place: str) -> Any:
    found: Any = msgspec.inspect.type_info(table)
    for name in re.findall(r"[a-z_]+", place):
        found = next(field.type for field in found.fields if field.name == name)
        found = getattr(found, "item_type", found)  # an array of tables
        found = getattr(found, "types", [found])[0]  # an optional table
    return found
