"""One board."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from . import _native
from ._evidence import Conflict, Reason, Repair, Unchecked, Violation, evidence_of
from ._score import Score, judge
from ._threads import call
from ._types import Requirement, Rules, Tokens, new_checker, whole_number
from ._verdict import Explained, Verdict, read_on_use
from ._warnings import warn

T = TypeVar("T")

# The statuses that have costly evidence.
_EXPLAINED = ("unsolvable", "ambiguous", "redundant", "minimal", "undecided")

# Counting this many solutions of a 9x9 board takes milliseconds.
_QUICK_COUNT = 1000


@read_on_use
@dataclass(frozen=True, repr=False, kw_only=True)
class Report(Verdict):
    """A board's status with the evidence for it. It prints as the command draws it.

    The evidence that is no field is costly, so it is computed on first use. It is `None` where it does not
    apply, or if it is `omitted`.
    """

    status: str
    """The requirement if the board meets it, or else what is wrong, such as "conflict"."""
    board: str | None = None
    """The board on one line: "." for a blank, then 1-9 and A-P, with "#" for a gap between boards."""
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
    rules: list[dict[str, Any]] = field(default_factory=list)
    """The board's rules beyond rows, columns and boxes."""
    violations: list[Violation] = field(default_factory=list)
    """With "conflict": every one of those that is broken."""
    unchecked: list[Unchecked] = field(default_factory=list)
    """What the puzzle holds that may be a rule, and was not read."""
    key: Score | None = None
    """The score of the stored solution, if the row held a model's answer too."""
    id: str | None = None
    """The row's own name for the puzzle."""
    rows: int | None = None
    columns: int | None = None
    """The board's rectangle, if it is no square or has several boards."""
    digits: list[int] | None = None
    """The lowest digit and the highest, if they are not the usual."""
    extra: dict[str, int] | list[dict[str, int]] | None = None
    """The digits of the cells outside the grid: those of `solution`, or a list for `solutions`."""

    @property
    def passed(self) -> bool:
        """Whether the whole record passed, with its answer and its key."""
        if self._passed is not None:
            return self._passed
        return _native.passes(self.status, None if self.answer is None else self.answer.status)

    @property
    def reason(self) -> Reason | None:
        """With "unsolvable": forced digits that lead from the givens to a dead end, if any do."""
        return self._evidence.get("reason") if self.status in _EXPLAINED else None

    @property
    def core(self) -> list[str] | None:
        """With "unsolvable": givens that have no solution together, and have one without any one of them."""
        return self._costly("core", str)

    @property
    def suspects(self) -> list[str] | None:
        """With "unsolvable": every given whose removal alone makes the board solvable."""
        return self._costly("suspects", str)

    @property
    def repairs(self) -> list[Repair] | None:
        """Every way to make the board unique: one given changed if "unsolvable", or added if "ambiguous"."""
        return self._costly("repairs", Repair)

    @property
    def candidates(self) -> list[str] | None:
        """With "ambiguous": for each cell, row by row, the digits that it has in some solution: "124"."""
        return self._costly("candidates", str)

    @property
    def undetermined(self) -> list[str] | None:
        """With "ambiguous": every cell that is not the same in all solutions."""
        return self._costly("undetermined", str)

    @property
    def additions(self) -> list[Repair] | None:
        """With "ambiguous": a few givens that together make the board unique, none of them needless."""
        return self._costly("additions", Repair)

    @property
    def removals(self) -> list[str] | None:
        """With "redundant": givens that can go together, which leaves a minimal puzzle."""
        return self._costly("removals", str)

    @property
    def core_rules(self) -> list[int] | None:
        """With "unsolvable": the rules that belong to `core`, by their places in `rules`, from 1."""
        return self._costly("core_rules", int)

    @property
    def suspect_rules(self) -> list[int] | None:
        """With "unsolvable": every rule whose removal alone makes the board solvable."""
        return self._costly("suspect_rules", int)

    @property
    def redundant_rules(self) -> list[int] | None:
        """With `require="minimal"`: every rule that can be removed alone. Those fail nothing."""
        return self._costly("redundant_rules", int)

    @property
    def removal_rules(self) -> list[int] | None:
        """With `redundant_rules`: rules that can go together, while all the givens stay."""
        return self._costly("removal_rules", int)

    @property
    def omitted(self) -> list[str]:
        """The names of the costly evidence that ran out of budget."""
        return self._costly("omitted", str) or []

    def _costly(self, key: str, _item: type[T]) -> list[T] | None:
        return None if self.status not in _EXPLAINED else self._evidence.get(key)

    def _fields(self) -> dict[str, Any]:
        if self._source is None:
            return {}
        checker, board = self._source
        # The JSON leaves out the usual boxes.
        return evidence_of(self._record or checker.record(board)) | {"box": board.box}

    def _explain(self, checker: _native.Checker, board: _native.Board) -> Explained:
        return call(
            lambda board: checker.explain(board, self.status), board, slow=checker.searches or board.is_hard
        )

    def _scores(self) -> list[tuple[str, Score]]:
        """What is shown under the board, with a label: its answer, and a key that is at fault."""
        scores = ("", self.answer), ("the key, judged as an answer: ", None if self.key else self.key)
        return [(label, score) for label, score in scores if score is not None]

    def __str__(self) -> str:
        return super().__str__() + "".join(f"\n{label}{score}" for label, score in self._scores())

    def _repr_html_(self) -> str:
        return super()._repr_html_() + "".join(label + score._repr_html_() for label, score in self._scores())

    def __repr__(self) -> str:
        evidence = "conflicts", "violations", "dead_end", "redundant"
        return self._repr("status", "board", "message", *evidence, "unchecked", "answer", "key")


def check(
    board: object,
    *,
    require: Requirement = "valid",
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
) -> Report:
    """Checks one board: text in any format that the command reads, nested lists, an array or a dict.

    What is not one board is "malformed", with a `message`. Only a wrong keyword raises.
    """
    report, warnings = check_quietly(
        board,
        require=require,
        tokens=tokens,
        box=box,
        rules=rules,
        budget=budget,
        allow_unchecked=allow_unchecked,
    )
    if warnings:
        warn(warnings)
    return report


def check_quietly(
    board: object,
    *,
    require: Requirement,
    tokens: Tokens | None,
    box: str | None,
    budget: int | None,
    rules: Rules | None = None,
    allow_unchecked: bool = True,
    counts_from_one: bool = False,
) -> tuple[Report, list[str]]:
    """What `check` returns, and what it warns of. The defaults are what a pickled batch means by omission."""
    checker = new_checker(require, budget, allow_unchecked)
    reading = _native.Reading(tokens, box, None, rules, allow_unchecked, counts_from_one)
    found, answer, warnings = reading.read(board)
    if isinstance(found, str):
        return Report(status="malformed", message=found), warnings
    checked = checker.check_at_once(found, answer)
    status, passed, record = checked or call(lambda board: checker.check(board, answer), found, slow=True)
    report, key = Report._of(status, record, (checker, found)), found.key
    known = report.__dict__
    known["_passed"] = passed
    known["answer"] = None if answer is None else judge(found, answer, checker)
    known["key"] = None if key is None else judge(found.as_read, key, checker)
    return report, warnings


def count_solutions(
    board: object,
    *,
    limit: int,
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
) -> int:
    """The number of solutions, or `limit` if there are more.

    Raises `ValueError` for a board that is malformed or may have more rules than were read, and
    `RuntimeError` if the search runs out of budget.
    """
    limit = whole_number("limit", limit, least=1)
    checker = new_checker("solvable", budget, allow_unchecked)
    found = _read(board, _native.Reading(tokens, box, None, rules, allow_unchecked))
    slow = limit > _QUICK_COUNT or found.is_hard
    return call(lambda board: checker.count_solutions(board, limit), found, slow=slow)


def canonical(
    board: object,
    *,
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    allow_unchecked: bool = False,
) -> str:
    """A board on one line that is equal for two boards exactly when they are equivalent.

    Boards are equivalent if one becomes the other by renaming digits, reordering bands, stacks and the lines
    in them, and transposing. A board with rules, read or unchecked, is equivalent only to the same givens
    with the same rules. Raises `ValueError` for a board that is malformed, has a loose end, or is classic
    and larger than 9x9.
    """
    return _read(board, _native.Reading(tokens, box, None, rules, allow_unchecked)).canonical(allow_unchecked)


def _read(board: object, reading: _native.Reading) -> _native.Board:
    found, _, warnings = reading.read(board)
    warn(warnings)
    if isinstance(found, str):
        raise ValueError(f"the board is malformed: {found}")
    return found
