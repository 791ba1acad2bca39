"""One board."""

from dataclasses import dataclass, field
from functools import cached_property

from . import _native
from ._display import Explanation, Verdict
from ._evidence import Conflict, Repair, conflicts_of
from ._score import Score, judge
from ._threads import call
from ._types import Requirement, Tokens, whole_number
from ._warnings import warn

_PASSES = dict(_native.STATUSES)

# Counting this many solutions of a 9x9 board takes milliseconds.
_QUICK_COUNT = 1000


@dataclass(frozen=True, repr=False, kw_only=True)
class Report(Verdict):
    """A board's status with the evidence for it. It prints as the command draws it.

    `core`, `suspects` and `repairs` are costly, so they are computed on first use. Each is `None` where it
    does not apply, or if its budget ran out.
    """

    status: str
    """The requirement if the board meets it, or else what is wrong, such as "conflict"."""
    board: str | None = None
    """The board on one line: "." for a blank, then 1-9 and A-P."""
    box: str | None = None
    """The board's boxes, such as "3x3"."""
    message: str | None = None
    """With "malformed" and "undecided": the cause."""
    conflicts: list[Conflict] = field(default_factory=list)
    """With "conflict": every unit and digit that repeats."""
    solution: str | None = None
    """With "solvable", "unique", "minimal" and "redundant": a solution."""
    solutions: tuple[str, str] | None = None
    """With "ambiguous": two different solutions."""
    redundant: list[str] = field(default_factory=list)
    """With "redundant": every given that can be removed alone."""
    dead_end: str | None = None
    """With "unsolvable": the direct cause, if there is one."""
    answer: Score | None = None
    """The score of the answer, if the text held one beside the puzzle."""

    @property
    def passed(self) -> bool:
        """Whether the board is what was required, and its answer, if it has one, is correct."""
        return _PASSES[self.status] and (self.answer is None or self.answer.passed)

    @property
    def core(self) -> list[str] | None:
        """With "unsolvable": givens that have no solution together, and have one without any one of them."""
        return self._costly[0]

    @property
    def suspects(self) -> list[str] | None:
        """With "unsolvable": every given whose removal alone makes the board solvable."""
        return self._costly[1]

    @property
    def repairs(self) -> list[Repair] | None:
        """Every way to make the board unique: one given changed if "unsolvable", or added if "ambiguous"."""
        repairs = self._costly[2]
        return None if repairs is None else [Repair(cell=cell, digit=digit) for cell, digit in repairs]

    @property
    def _costly(self) -> "_native._Costly":
        return self._explained[0] if self.status in ("unsolvable", "ambiguous") else (None, None, None)

    @cached_property
    def _explained(self) -> "tuple[_native._Costly, _native._Explained]":
        assert self._source is not None
        source: tuple[_native.Checker, _native.Board] = self._source
        checker, board = source
        return call(checker.explain, board, slow=checker.searches)

    def _explanation(self) -> Explanation:
        if self.message is not None:
            return Explanation.saying(self.status, self.message)
        return Explanation(*self._explained[1])

    def __str__(self) -> str:
        return super().__str__() + ("" if self.answer is None else f"\n{self.answer}")

    def _repr_html_(self) -> str:
        return super()._repr_html_() + ("" if self.answer is None else self.answer._repr_html_())

    def __repr__(self) -> str:
        return self._repr("status", "board", "message", "conflicts", "dead_end", "redundant", "answer")


def check(
    board: object,
    *,
    require: Requirement = "valid",
    tokens: Tokens | None = None,
    box: str | None = None,
    budget: int | None = None,
) -> Report:
    """Checks one board: text in any format that the command reads, nested lists or an array.

    What is not one board is "malformed", with a `message`. Only a wrong keyword raises.
    """
    report, warnings = check_quietly(board, require=require, tokens=tokens, box=box, budget=budget)
    warn(warnings)
    return report


def check_quietly(
    board: object, *, require: Requirement, tokens: Tokens | None, box: str | None, budget: int | None
) -> tuple[Report, list[str]]:
    """What `check` returns, and what it warns of."""
    checker = new_checker(require, budget)
    found, answer, warnings = _native.Reading(tokens, box).read(board)
    if isinstance(found, str):
        return Report(status="malformed", message=found), warnings
    fields = call(checker.check, found, slow=checker.is_slow(found))
    fields["conflicts"] = conflicts_of(fields["conflicts"])
    if fields["status"] == "undecided":
        fields["message"] = "the search ran out of budget; a larger budget may decide it"
    if answer is not None:
        fields["answer"] = judge(found, answer)
    return Report(**fields, board=found.line, box=found.box)._from(checker, found), warnings


def count_solutions(
    board: object,
    *,
    limit: int,
    tokens: Tokens | None = None,
    box: str | None = None,
    budget: int | None = None,
) -> int:
    """The number of solutions, or `limit` if there are more.

    Raises `ValueError` for a malformed board, and `RuntimeError` if the search runs out of budget.
    """
    limit = whole_number("limit", limit, least=1)
    checker, found = new_checker("solvable", budget), _read(board, tokens, box)
    slow = limit > _QUICK_COUNT or checker.is_slow(found)
    return call(lambda board: checker.count_solutions(board, limit), found, slow=slow)


def canonical(board: object, *, tokens: Tokens | None = None, box: str | None = None) -> str:
    """A board on one line that is equal for two boards exactly when they are equivalent.

    Boards are equivalent if one becomes the other by renaming digits, reordering bands, stacks and the lines
    in them, and transposing. Raises `ValueError` for a board that is malformed or larger than 9x9.
    """
    return _read(board, tokens, box).canonical()


def new_checker(require: Requirement, budget: int | None) -> _native.Checker:
    return _native.Checker(require, None if budget is None else whole_number("budget", budget, least=0))


def _read(board: object, tokens: Tokens | None, box: str | None) -> _native.Board:
    found, _, warnings = _native.Reading(tokens, box).read(board)
    warn(warnings)
    if isinstance(found, str):
        raise ValueError(f"the board is malformed: {found}")
    return found
