"""The parts of reports and scores. Cells are spelled as in the command's JSON: "r1c1" is the top left."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Conflict:
    """A digit that appears more than once in a "row", "column" or "box". The index counts from 1."""

    unit: str
    index: int
    digit: int
    cells: list[str]


@dataclass(frozen=True)
class Repair:
    """A digit that, written in a cell, leaves the board with exactly one solution."""

    cell: str
    digit: int
