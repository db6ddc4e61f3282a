"""Typed, mutable records that kernels and Python share without copying.

A subclass of Record is a numpy structured type written as a class, so mypy checks every field name
inside a kernel. One boat is one record; a thousand boats are an array of them.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import (
    Annotated,
    Any,
    ClassVar,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Grades = NDArray[np.int64]
Flags = NDArray[np.uint8]  # numba cannot nest an array of bool
Features = NDArray[np.float32]

R = TypeVar("R", bound="Record")


class Rows(Protocol[R]):
    """A one-dimensional array of records."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R]: ...
    def __setitem__(self, index: int, row: R | tuple[Any, ...]) -> None: ...
    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> "Rows[R]": ...
    @overload
    def __getitem__(self, index: str) -> NDArray[Any]: ...
    def tolist(self) -> list[tuple[Any, ...]]: ...


class Grid(Protocol[R]):
    """Rows of records, all of one length."""

    def __getitem__(self, index: int) -> Rows[R]: ...


class Record:
    """Fields are numbers, bool, another Record, or an array or bytes `Annotated` with a size. All start at zero."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [(name, _field_type(hint)) for name, hint in hints.items() if name != "dtype"]
        # np.record would do, but takes five times as long to read a field.
        row = type(cls.__name__, (np.void,), {name: _field(name) for name, _ in fields})
        cls.dtype = np.dtype((row, np.dtype(fields, align=True)))

    @classmethod
    def rows(cls: type[R], count: int) -> Rows[R]:
        return cast(Rows[R], np.zeros(count, cls.dtype))

    @classmethod
    def of(cls: type[R], rows: Sequence[tuple[Any, ...]]) -> Rows[R]:
        return cast(Rows[R], np.array(rows, cls.dtype))

    @classmethod
    def new(cls: type[R], **fields: object) -> R:
        record = cls.rows(1)[0]
        for name, value in fields.items():
            setattr(record, name, value)
        return record

    @classmethod
    def thaw(cls: type[R], frozen: bytes | bytearray) -> Rows[R]:
        return cast(Rows[R], np.frombuffer(bytearray(frozen), cls.dtype))


def freeze(records: Record | Rows[R]) -> bytes:
    """A copy, for `thaw`."""
    return bytes(np.frombuffer(cast(Any, records), np.uint8).data)


def raw_bytes(rows: Rows[R]) -> NDArray[np.uint8]:
    """A view with one row of bytes for each record. Copying this is many times quicker than copying fields."""
    return cast(NDArray[Any], rows).view(np.uint8).reshape(len(rows), -1)


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def _field_type(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        array, shape = get_args(hint)
        if array is bytes:
            return np.dtype((bytes, shape))
        return np.dtype(({Floats: np.float64, Grades: np.int64, Flags: np.uint8, Features: np.float32}[array], shape))
    dtype: np.dtype[Any] = hint.dtype if issubclass(hint, Record) else np.dtype(hint)
    return dtype
