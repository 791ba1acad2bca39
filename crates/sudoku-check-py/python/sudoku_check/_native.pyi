from collections.abc import Sequence
from os import PathLike
from typing import Any, TypeAlias, final

from numpy.typing import NDArray

__all__ = [
    "ANSWER_STATUSES",
    "DEFERRED",
    "STATUSES",
    "VERSION",
    "Board",
    "Checker",
    "File",
    "Reading",
    "explain_answer",
    "is_valid_sudoku_board",
    "run",
    "score",
    "score_many",
]

# A board, or why there is none.
_Found: TypeAlias = Board | str
# The command's text, the reason, the figures and the notes.
_Explained: TypeAlias = tuple[str, str, list[tuple[int, int, list[tuple[str, bool]]]], list[str]]
# The core, the suspects and the repairs.
_Costly: TypeAlias = tuple[list[str] | None, list[str] | None, list[tuple[str, int]] | None]
# A record's index, line, board and answer.
_Fields: TypeAlias = tuple[int, int | None, str | None, _Found, _Found | None]

# Each status, by its code, and whether it passes.
STATUSES: list[tuple[str, bool]]
ANSWER_STATUSES: list[tuple[str, bool]]
DEFERRED: int
VERSION: str

@final
class Board:
    def __new__(cls, line: str, box: str, symbols: list[str]) -> Board: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def line(self) -> str: ...
    @property
    def box(self) -> str: ...
    def canonical(self) -> str: ...

@final
class Reading:
    def __new__(cls, tokens: str | None, box: str | None) -> Reading: ...
    def read(self, value: object) -> tuple[_Found, _Found | None, list[str]]: ...
    def warnings(self, rows: object) -> list[str]: ...
    def read_answer(self, value: object, puzzle: Board) -> _Found: ...
    def canonical_many(self, rows: object) -> list[str | None]: ...

@final
class Checker:
    def __new__(cls, require: str, budget: int | None) -> Checker: ...
    @property
    def searches(self) -> bool: ...
    def is_slow(self, board: Board) -> bool: ...
    def check(self, board: Board) -> dict[str, Any]: ...
    def explain(self, board: Board) -> tuple[_Costly, _Explained]: ...
    def count_solutions(self, board: Board, limit: int) -> int: ...
    def check_many(self, rows: object, reading: Reading) -> bytes: ...

@final
class File:
    def __new__(
        cls,
        path: str | PathLike[str],
        reading: Reading,
        input: str | None,
        symbols: str | None,
        puzzle_column: str | None,
        answer_column: str | None,
    ) -> File: ...
    def read(self) -> tuple[list[_Fields], list[str]] | None: ...

def is_valid_sudoku_board(sudoku_board: Sequence[Sequence[str | int]] | NDArray[Any]) -> bool: ...
def score(puzzle: Board, answer: Board) -> dict[str, Any]: ...
def explain_answer(puzzle: Board, answer: _Found) -> _Explained: ...
def score_many(puzzles: object, answers: object, reading: Reading) -> bytes: ...
def run(arguments: list[str]) -> int: ...
