"""The records of a file."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from os import PathLike
from typing import Any

from . import _native
from ._evidence import Unchecked
from ._types import Format, Rules, Tokens
from ._warnings import warn


@dataclass(frozen=True, kw_only=True)
class Record:
    """A board of a file, or something that is nearly one. Boards are on one line."""

    index: int
    """The record's number in its file, from 1."""
    line: int | None
    """The line where it starts, in a text file, or its row in a workbook."""
    sheet: str | None
    """The name of its sheet, in a workbook that has several."""
    board: str | None
    """The board's cells, or `None` if it is malformed. `puzzle` has its boxes and rules too."""
    box: str | None
    """The board's boxes, such as "3x3"."""
    answer: str | None
    """The answer that came with the board, or `None` if there is none or it is malformed."""
    message: str | None
    """Why the board, or else its answer or its key, is malformed."""
    rules: tuple[dict[str, Any], ...] = field(default=(), hash=False)
    """The board's rules beyond rows, columns and boxes."""
    unchecked: tuple[Unchecked, ...] = ()
    """What the puzzle holds that may be a rule, and was not read."""
    key: str | None = None
    """The stored solution of a row that also has a model's answer."""
    id: str | None = None
    """The row's own name for the puzzle."""
    rows: int | None = None
    columns: int | None = None
    """The board's rectangle, if it is no square or has several boards."""
    digits: list[int] | None = field(default=None, hash=False)
    """The lowest digit and the highest, if they are not the usual."""

    @property
    def puzzle(self) -> str | None:
        """All of the record but its answer, as text that `check` and `score` take."""
        names = "board", "rows", "columns", "digits", "box", "rules", "unchecked", "key"
        keys = {name: value for name in names if (value := getattr(self, name))}
        if self.board is None or keys == {"board": self.board, "box": "3x3"}:
            return self.board
        return json.dumps(keys, default=asdict)


def read(
    path: str | PathLike[str],
    *,
    tokens: Tokens | None = None,
    answer_tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    input: Format | None = None,
    symbols: str | None = None,
    puzzle_column: str | int | None = None,
    answer_column: str | int | None = None,
    key_column: str | int | None = None,
    id_column: str | int | None = None,
    regions_column: str | int | None = None,
    allow_unchecked: bool = False,
) -> Iterator[Record]:
    """Streams the records of a file in any format that the command reads. The keywords are its flags.

    Raises `OSError` for a file that cannot be read, and `ValueError` for one that is refused, is damaged,
    holds no board or has a loose end. The records that could be read come first.
    """
    reading = _native.Reading(tokens, box, answer_tokens, rules, allow_unchecked)
    columns = puzzle_column, answer_column, key_column, id_column, regions_column
    return _records(_native.File(path, reading, input, symbols, columns))


def _records(file: _native.File) -> Iterator[Record]:
    for records, messages in iter(file.read, None):
        warn(messages)
        for index, line, sheet, name, board, answer in records:
            found = None if isinstance(board, str) else board
            key, variant, unchecked = (
                (found.key, found.variant, found.unchecked) if found else (None, None, [])
            )
            stated = json.loads(variant) if variant else {}
            parts = ("", board), ("in the answer, ", answer), ("in the key, ", key)
            yield Record(
                index=index,
                line=line,
                sheet=sheet,
                id=name,
                board=found.line if found else None,
                box=found.box if found else None,
                answer=answer.line if isinstance(answer, _native.Board) else None,
                message=next((place + why for place, why in parts if isinstance(why, str)), None),
                rows=stated.get("rows"),
                columns=stated.get("columns"),
                digits=stated.get("digits"),
                rules=tuple(stated.get("rules", ())),
                unchecked=tuple(Unchecked(kind=kind, text=text) for kind, text in unchecked),
                key=key.line if isinstance(key, _native.Board) else None,
            )
