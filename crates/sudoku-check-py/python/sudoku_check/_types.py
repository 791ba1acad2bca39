"""The types of the keyword arguments."""

import os
from collections.abc import Sequence
from functools import lru_cache
from operator import index
from typing import Any, Literal

from . import _native

Requirement = Literal["valid", "solved", "solvable", "unique", "minimal"]
Tokens = Literal["digits", "zero-based", "hrm"]
Format = Literal[
    "lines", "grid", "table", "json", "opensudoku", "npy", "parquet", "xlsx", "yaml", "toml", "xml"
]
Rules = str | Sequence[str | dict[str, Any]]


def new_checker(require: Requirement, budget: int | None, allow_unchecked: bool) -> _native.Checker:
    budget = None if budget is None else whole_number("budget", budget, least=0)
    # A value of another type may be unhashable, and gets its message from the checker.
    is_usual = isinstance(require, str) and isinstance(allow_unchecked, bool)
    return (_kept_checker if is_usual else _native.Checker)(require, budget, allow_unchecked)


# A checker remembers the last hard puzzles whose answers it has scored, so one serves many calls.
_kept_checker = lru_cache(maxsize=8)(_native.Checker)
if hasattr(os, "register_at_fork"):
    # A child would wait for ever on a search that another thread of its parent had begun.
    os.register_at_fork(after_in_child=_kept_checker.cache_clear)


def whole_number(keyword: str, value: int, *, least: int) -> int:
    """The value of a keyword, checked. It stops at what 64 bits hold, which no count reaches."""
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{keyword} must be an integer, not {value!r}") from None
    if number < least:
        raise ValueError(f"{keyword} must be at least {least}, not {number}")
    return min(number, 2**64 - 1)
