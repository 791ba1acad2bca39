"""The parts of reports and scores. Cells are spelled as in the command's JSON: "r1c1" is the top left."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """A digit that repeats in a "row", "column", "box" or "region". The index counts from 1."""

    unit: str
    index: int
    digit: int
    cells: list[str]


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A digit that, written in a cell, helps to leave the board with exactly one solution."""

    cell: str
    digit: int


@dataclass(frozen=True, kw_only=True)
class Violation:
    """A broken rule, by its place in `rules` from 1, and the cells at fault."""

    rule: int
    cells: list[str]


@dataclass(frozen=True, kw_only=True)
class Unchecked:
    """What may be a rule, and was not read: "words", a "name", a "clue", a "drawing" or "code"."""

    kind: str
    text: str


# The class of each list's items.
_ITEMS: dict[str, type] = {
    "conflicts": Conflict,
    "repairs": Repair,
    "additions": Repair,
    "violations": Violation,
    "unchecked": Unchecked,
}


def evidence_of(record: str) -> dict[str, Any]:
    """The keys of a JSON record, with the classes above in place of its objects."""
    keys: dict[str, Any] = json.loads(record)
    for key in keys.keys() & _ITEMS.keys():
        keys[key] = [_ITEMS[key](**item) for item in keys[key]]
    if "solutions" in keys:
        keys["solutions"] = tuple(keys["solutions"])
    return keys
