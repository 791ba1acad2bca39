"""The types of the keyword arguments."""

from collections.abc import Sequence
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
    return _native.Checker(require, budget, allow_unchecked)


def whole_number(keyword: str, value: int, *, least: int) -> int:
    """The value of a keyword, checked. It stops at what 64 bits hold, which no count reaches."""
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{keyword} must be an integer, not {value!r}") from None
    if number < least:
        raise ValueError(f"{keyword} must be at least {least}, not {number}")
    return min(number, 2**64 - 1)
