"""How the numeric core is compiled and cached."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.extending import register_jitable

from searoom.records import Features, Floats, Grid, Record, Rows

F = TypeVar("F", bound=Callable[..., Any])

# With numba's allocator off, a kernel that would allocate fails to compile.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

_uncompiled: list[Any] = []


def kernel(function: F) -> F:
    """A function that is compiled into the entries that call it. Called from Python, it is plain Python."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def inlined(function: F) -> F:
    """A kernel that is written out at each call. numba cannot return a tuple of records in any other way."""
    return cast(F, numba.njit(function, inline="always"))


def entry(function: F) -> F:
    """A kernel that Python calls. It is cached on disk, and `compile_entries` fixes its signature."""
    dispatcher = numba.njit(function, **_OPTIONS)
    dispatcher._cache = _WholeSourceCache(function)
    _uncompiled.append(dispatcher)
    return cast(F, dispatcher)


def compile_entries() -> None:
    """Compile or load every entry imported so far, so that nothing can compile inside a tick."""
    while _uncompiled:
        dispatcher = _uncompiled.pop()
        parameters = inspect.signature(dispatcher.py_func).parameters.values()
        dispatcher.compile(tuple(_numba_type(parameter.annotation) for parameter in parameters))
        dispatcher.disable_compile()


def _numba_type(hint: Any) -> Any:
    if hint == Features:
        return numba.float32[:, ::1]
    if hint == Floats:
        return numba.float64[::1]
    if get_origin(hint) is Rows:
        return _numba_type(get_args(hint)[0])[::1]
    if get_origin(hint) is Grid:
        return _numba_type(get_args(hint)[0])[:, ::1]
    if issubclass(hint, tuple):
        return numba.types.NamedTuple(list(map(_numba_type, hint.__annotations__.values())), hint)
    return numba.from_dtype(hint.dtype if issubclass(hint, Record) else np.dtype(hint))


class _WholeSourceCache(FunctionCache):  # type: ignore[misc]
    """numba watches only a kernel's own file, and would run stale code after an edit to a callee."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = (source_hash("searoom"), source_hash(function.__module__.partition(".")[0]))
        self._cache_file = IndexDataCacheFile(self._cache_path, self._impl.filename_base, stamp)


@cache
def source_hash(package: str) -> str:
    sources = sorted(Path(sys.modules[package].__path__[0]).rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
