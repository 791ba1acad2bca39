"""The parts of reports and scores. Cells are spelled as in the command's JSON: "r1c1" is the top left."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """A digit that appears more than once in a "row", "column" or "box". The index counts from 1."""

    unit: str
    index: int
    digit: int
    cells: list[str]


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A digit that, written in a cell, leaves the board with exactly one solution."""

    cell: str
    digit: int


def conflicts_of(found: list[tuple[str, int, int, list[str]]]) -> list[Conflict]:
    return [Conflict(unit=unit, index=index, digit=digit, cells=cells) for unit, index, digit, cells in found]
