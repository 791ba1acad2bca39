"""One answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from . import _native
from ._evidence import Conflict, Moves, Violation, WrongEntry, evidence_of
from ._threads import call
from ._types import Rules, Tokens, new_checker
from ._verdict import Explained, Verdict, read_on_use
from ._warnings import warn


@read_on_use
@dataclass(frozen=True, repr=False, kw_only=True)
class Score(Verdict):
    """An answer's status with all its faults, from which a reward can be computed.

    A malformed answer has no parts: its lists are empty and `filled` is 0.
    """

    status: str
    """The first that applies of "malformed", "changed-given", "conflict", "incomplete", "differs",
    "undecided" and "correct"."""
    board: str | None = None
    """The board that was judged, on one line."""
    message: str | None = None
    """Why the answer is malformed or undecided."""
    blanks: int = 0
    """The number of blanks in the puzzle."""
    filled: int = 0
    """The number of those that the answer filled, rightly or not."""
    changed_givens: list[str] = field(default_factory=list)
    """The givens that the answer overwrote or erased."""
    conflicts: list[Conflict] = field(default_factory=list)
    """Every unit and digit that repeats in the answer."""
    unfilled: list[str] = field(default_factory=list)
    """The blanks that the answer left."""
    violations: list[Violation] = field(default_factory=list)
    """Every rule of the puzzle's own that the answer breaks."""

    @property
    def passed(self) -> bool:
        """Whether the answer is correct."""
        return _native.passes(None, self.status)

    @property
    def wrong(self) -> list[str] | None:
        """The blanks that were filled with a digit that no solution has there. It is computed on first use.

        It is `None` if the puzzle has no solution, if the answer is undecided, or if it is `omitted`.
        """
        return [] if self.passed or self.board is None else self._evidence.get("wrong")

    @property
    def right(self) -> int:
        """The number of filled blanks that are not `wrong`, or 0 if that is `None`."""
        return 0 if self.wrong is None else self.filled - len(self.wrong)

    @property
    def reasons(self) -> list[WrongEntry] | None:
        """Why each of the first three of `wrong` is wrong."""
        return [] if self.wrong == [] else self._evidence.get("reasons")

    @property
    def moves(self) -> Moves | None:
        """How far the reply got, if it has moves such as "r1c1: 5" and no board."""
        return self._evidence.get("moves")

    @property
    def omitted(self) -> list[str]:
        """The names of the evidence that ran out of budget."""
        return list(self._evidence.get("omitted", ()))

    @cached_property
    def _evidence(self) -> dict[str, Any]:
        if self._source is None:
            return {}
        return evidence_of(_explained(False, *self._source)[0])

    def _explain(self, *source: Any) -> Explained:
        return _explained(True, *source)

    def __repr__(self) -> str:
        return self._repr(
            "status", "board", "message", "changed_givens", "conflicts", "violations", "unfilled"
        )


def _explained(
    draws: bool, puzzle: _native.Board, answer: _native.Board | str, checker: _native.Checker | None = None
) -> Explained:
    # A score that version 0.1 pickled has no checker.
    judge = checker or new_checker("solvable", None, False)
    return call(lambda answer: judge.explain_answer(puzzle, answer, draws), answer, slow=puzzle.is_hard)


def score(
    puzzle: object,
    answer: object,
    *,
    key: object = None,
    tokens: Tokens | None = None,
    answer_tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
) -> Score:
    """Judges an answer by the rules and the puzzle's givens, so any solution is correct.

    The answer is a board, a model's whole reply with a board or moves, or chat messages, of which the
    model's last is the reply. No puzzle or answer raises: what cannot be read is "malformed".

    If the puzzle has something unchecked, such as rules in prose, the answer is compared with `key`, or else
    with the puzzle's own stored solution.
    """
    result, warnings = score_quietly(
        puzzle,
        answer,
        key,
        tokens=tokens,
        answer_tokens=answer_tokens,
        box=box,
        rules=rules,
        budget=budget,
        allow_unchecked=allow_unchecked,
    )
    warn(warnings)
    return result


def score_quietly(
    puzzle: object,
    answer: object,
    key: object = None,
    *,
    tokens: Tokens | None,
    box: str | None,
    answer_tokens: Tokens | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = True,
    counts_from_one: bool = False,
) -> tuple[Score, list[str]]:
    """What `score` returns, and what it warns of. The defaults are what a pickled batch means by omission."""
    reading = _native.Reading(tokens, box, answer_tokens, rules, allow_unchecked, counts_from_one)
    board, found, warnings = reading.read_pair(puzzle, answer, key)
    return judge(board, found, new_checker("solvable", budget, allow_unchecked)), warnings


def judge(puzzle: _native.Board | str, answer: _native.Board | str, checker: _native.Checker) -> Score:
    """The score of an answer to a puzzle. Each has been read, or has turned out malformed."""
    if isinstance(puzzle, str):
        return Score._of(*checker.score(puzzle, answer), None)
    slow = puzzle.is_hard and bool(puzzle.unchecked)
    scored = call(lambda answer: checker.score(puzzle, answer), answer, slow=slow)
    return Score._of(*scored, (puzzle, answer, checker))
