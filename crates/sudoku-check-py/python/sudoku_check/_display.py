"""How a report or a score prints, and how it shows in a notebook."""

from html import escape
from typing import Any, NamedTuple, TypeVar

_MARKED = "background:#c62828;color:#fff;font-weight:bold;"

V = TypeVar("V", bound="Verdict")


class Explanation(NamedTuple):
    """The command's text for a verdict, and its parts."""

    text: str
    why: str
    # The box's height and width, and each cell's symbol with whether it is marked.
    figures: list[tuple[int, int, list[tuple[str, bool]]]]
    notes: list[str]

    @classmethod
    def saying(cls, status: str, why: str) -> "Explanation":
        return cls(f"{status}: {why}", why, [], [])


class Verdict:
    """What `Report` and `Score` share. It is true only if it passed."""

    status: str
    # The native values behind the explanation. This is no field, so that `asdict` gives plain data.
    _source: tuple[Any, Any] | None = None

    def _from(self: V, *source: object) -> V:
        object.__setattr__(self, "_source", source)
        return self

    @property
    def passed(self) -> bool:
        raise NotImplementedError

    def _explanation(self) -> Explanation:
        raise NotImplementedError

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._explanation().text.rstrip("\n")

    def _repr_html_(self) -> str:
        _, why, figures, notes = self._explanation()
        grids = "".join(_grid(*figure) for figure in figures)
        lines = "".join(f"<div>{escape(note)}</div>" for note in notes)
        return f"<div><div><b>{escape(self.status)}</b>: {escape(why)}</div>{grids}{lines}</div>"

    def _repr(self, *names: str) -> str:
        """The class's name and those of these fields that hold something."""
        fields = (f"{name}={value!r}" for name in names if (value := getattr(self, name)) not in (None, []))
        return f"{type(self).__name__}({', '.join(fields)})"


def _grid(height: int, width: int, cells: list[tuple[str, bool]]) -> str:
    side = height * width

    def cell(row: int, column: int) -> str:
        symbol, marked = cells[row * side + column]
        # Top, right, bottom, left.
        edges = (row % height, (column + 1) % width, (row + 1) % height, column % width)
        borders = " ".join("1px" if inside else "3px" for inside in edges)
        style = f"border:solid #888;border-width:{borders};width:1.8em;height:1.8em;padding:0;"
        style += "text-align:center;" + (_MARKED if marked else "")
        text = f"<strong>{escape(symbol)}</strong>" if marked else escape(symbol)
        return f'<td title="r{row + 1}c{column + 1}" style="{style}">{text}</td>'

    rows = "".join(f"<tr>{''.join(cell(row, column) for column in range(side))}</tr>" for row in range(side))
    return (
        f'<table style="display:inline-table;border-collapse:collapse;margin:.5em 1em .5em 0">{rows}</table>'
    )
