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


@dataclass(frozen=True, kw_only=True)
class Step:
    """A digit that a cell must hold, and why. `rule` is the place, from 1, of the one rule that forces it."""

    cell: str
    digit: int
    because: str
    rule: int | None = None


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Forced digits, and a sentence on the dead end that they lead to."""

    steps: list[Step]
    dead_end: str


@dataclass(frozen=True, kw_only=True)
class WrongEntry:
    """A wrong digit of an answer. The rest is as in `Reason`, or `None` if forced digits do not show why."""

    cell: str
    digit: int
    steps: list[Step] | None = None
    dead_end: str | None = None


@dataclass(frozen=True, kw_only=True)
class Moves:
    """How many moves a reply has, and how many come before the first that is wrong."""

    count: int
    right: int


# The class of each key's object, and of each list's items.
_OBJECTS: dict[str, type] = {"reason": Reason, "moves": Moves}
_ITEMS: dict[str, type] = {
    "conflicts": Conflict,
    "repairs": Repair,
    "additions": Repair,
    "violations": Violation,
    "unchecked": Unchecked,
    "reasons": WrongEntry,
    "steps": Step,
}


def evidence_of(record: str) -> dict[str, Any]:
    """The keys of a JSON record, with the classes above in place of its objects."""
    return _with_classes(json.loads(record))


def _with_classes(keys: dict[str, Any]) -> dict[str, Any]:
    for key, value in keys.items():
        if key in _ITEMS:
            keys[key] = [_ITEMS[key](**_with_classes(item)) for item in value]
        elif key in _OBJECTS:
            keys[key] = _OBJECTS[key](**_with_classes(value))
        elif key == "solutions":
            keys[key] = tuple(value)
    return keys
