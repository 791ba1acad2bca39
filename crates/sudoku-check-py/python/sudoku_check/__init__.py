"""Check Sudoku boards and answers, and see why they are wrong.

>>> import sudoku_check as sc
>>> sc.check("1..4..1..1..4..1", require="unique").status
'ambiguous'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._evidence import Conflict, Moves, Reason, Repair, Step, Unchecked, Violation, WrongEntry
from ._file import Record, read
from ._native import VERSION as _VERSION
from ._native import is_valid_sudoku_board
from ._report import Report, canonical, check, count_solutions
from ._score import Score, score
from ._types import Format, Requirement, Rules, Tokens

__version__: str = _VERSION

__all__ = [
    "Conflict",
    "Format",
    "Moves",
    "Reason",
    "Record",
    "Repair",
    "Report",
    "Requirement",
    "Results",
    "Rules",
    "Score",
    "Scores",
    "Step",
    "Tokens",
    "Unchecked",
    "Violation",
    "WrongEntry",
    "canonical",
    "canonical_many",
    "check",
    "check_many",
    "count_solutions",
    "is_valid_sudoku_board",
    "read",
    "reward",
    "score",
    "score_many",
]

if TYPE_CHECKING:
    from ._batch import Results, canonical_many, check_many
    from ._scores import Scores, reward, score_many
else:
    # Batches load on first use, so that the command and single checks start without importing NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "._scores" if name in ("Scores", "reward", "score_many") else "._batch"
        return getattr(import_module(module, __name__), name)

    def __dir__() -> list[str]:
        return __all__
