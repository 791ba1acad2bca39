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
    "count_entries",
    "is_valid_sudoku_board",
    "passes",
    "rewards",
    "run",
    "saying",
    "score_many",
    "states_rules",
    "text_lengths",
]

# A board, or why there is none.
_Found: TypeAlias = Board | str
# A record with its costly evidence: as JSON, as text and as HTML.
_Explained: TypeAlias = tuple[str, str, str]
# A record's status, whether it passed, and its JSON.
_Checked: TypeAlias = tuple[str, bool, str]
# A record's index, line, sheet, id, board and answer.
_Fields: TypeAlias = tuple[int, int | None, str | None, str | None, _Found, _Found | None]

# Each status, by its code.
STATUSES: list[str]
ANSWER_STATUSES: list[str]
DEFERRED: int
VERSION: str

@final
class Board:
    def __new__(
        cls,
        line: str,
        box: str | None,
        symbols: list[str],
        variant: str | None = None,
        unchecked: list[tuple[str, str]] | None = None,
        loose_end: str | None = None,
        key: _Found | None = None,
        moves: list[tuple[int, int, int]] | None = None,
    ) -> Board: ...
    @property
    def line(self) -> str: ...
    @property
    def box(self) -> str | None: ...
    @property
    def variant(self) -> str | None: ...
    @property
    def unchecked(self) -> list[tuple[str, str]]: ...
    @property
    def key(self) -> _Found | None: ...
    @property
    def as_read(self) -> _Found: ...
    @property
    def is_hard(self) -> bool: ...
    def canonical(self, allow_unchecked: bool) -> str: ...

@final
class Reading:
    def __new__(
        cls,
        tokens: str | None,
        box: str | None,
        answer_tokens: str | None,
        rules: object,
        allow_unchecked: bool,
        counts_from_one: bool = False,
    ) -> Reading: ...
    @property
    def counts_from_one(self) -> bool: ...
    def counting_from_one(self) -> Reading: ...
    def settles_zero(self, rows: object) -> bool: ...
    def read(self, value: object) -> tuple[_Found, _Found | None, list[str]]: ...
    def read_pair(self, puzzle: object, answer: object, key: object) -> tuple[_Found, _Found, list[str]]: ...
    def read_row(self, puzzle: object, key: object, columns: dict[str, object]) -> _Found: ...
    def warnings(self, rows: object, answers: object) -> list[str]: ...
    def canonical_many(self, rows: object) -> list[str | None]: ...

@final
class Checker:
    def __new__(cls, require: str, budget: int | None, allow_unchecked: bool = True) -> Checker: ...
    @property
    def searches(self) -> bool: ...
    def check_at_once(self, board: Board, answer: _Found | None) -> _Checked | None: ...
    def record(self, board: Board) -> str: ...
    def check(self, board: Board, answer: _Found | None) -> _Checked: ...
    def explain(self, board: Board, status: str) -> _Explained: ...
    def score(self, puzzle: _Found, answer: _Found) -> tuple[str, str]: ...
    def explain_answer(self, puzzle: Board, answer: _Found, draws: bool) -> _Explained: ...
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
        columns: Sequence[str | int | None],
    ) -> File: ...
    def read(self) -> tuple[list[_Fields], list[str]] | None: ...

def is_valid_sudoku_board(sudoku_board: Sequence[Sequence[str | int]] | NDArray[Any]) -> bool: ...
def passes(board: str | None, answer: str | None) -> bool: ...
def saying(status: str, message: str) -> _Explained: ...
def states_rules(name: str) -> bool: ...
def score_many(
    reading: Reading, checker: Checker, puzzles: object, answers: object, keys: object = None
) -> bytes: ...
def count_entries(
    reading: Reading, checker: Checker, puzzles: object, answers: object, keys: object = None
) -> tuple[bytes, list[str]]: ...
def rewards(
    reading: Reading, checker: Checker, partial: float, puzzles: object, answers: object, keys: object = None
) -> tuple[list[float], tuple[int, str] | None, list[str]]: ...
def text_lengths(rows: list[object], other: int) -> NDArray[Any]: ...
def run(arguments: list[str]) -> int: ...
