"""One answer."""

from dataclasses import dataclass, field

from . import _native
from ._display import Explanation, Verdict
from ._evidence import Conflict, conflicts_of
from ._types import Tokens
from ._warnings import warn, with_answers


@dataclass(frozen=True, repr=False, kw_only=True)
class Score(Verdict):
    """An answer's status with all its faults, from which a reward can be computed.

    A malformed answer has no parts: its lists are empty and `filled` is 0.
    """

    status: str
    """The first that applies of "malformed", "changed-given", "conflict", "incomplete" and "correct"."""
    board: str | None = None
    """The board that was judged, on one line."""
    message: str | None = None
    """Why the answer is malformed."""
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

    @property
    def passed(self) -> bool:
        """Whether the answer is correct."""
        return self.status == "correct"

    def _explanation(self) -> Explanation:
        if self._source is None:
            return Explanation.saying(self.status, str(self.message))
        return Explanation(*_native.explain_answer(*self._source))

    def __repr__(self) -> str:
        return self._repr("status", "board", "message", "changed_givens", "conflicts", "unfilled")


def score(puzzle: object, answer: object, *, tokens: Tokens | None = None, box: str | None = None) -> Score:
    """Judges an answer by the rules and the puzzle's givens, so any solution is correct.

    The answer is a board, a model's whole reply, or chat messages, of which the assistant's last is the
    reply. No puzzle or answer raises: what cannot be read is "malformed".
    """
    result, warnings = score_quietly(puzzle, answer, tokens=tokens, box=box)
    warn(warnings)
    return result


def score_quietly(
    puzzle: object, answer: object, *, tokens: Tokens | None, box: str | None
) -> tuple[Score, list[str]]:
    """What `score` returns, and what it warns of."""
    reading = _native.Reading(tokens, box)
    board, _, warnings = reading.read(puzzle)
    if isinstance(board, str):
        return Score(status="malformed", message=f"in the puzzle, {board}"), warnings
    found, warning = reading.read_answer(answer, board)
    return judge(board, found), with_answers(warnings, warning)


def judge(puzzle: _native.Board, answer: _native.Board | str) -> Score:
    """The score of an answer that has been read, or has turned out malformed."""
    blanks = puzzle.line.count(".")
    if isinstance(answer, str):
        return Score(status="malformed", message=answer, blanks=blanks)._from(puzzle, answer)
    fields = _native.score(puzzle, answer)
    fields["conflicts"] = conflicts_of(fields["conflicts"])
    filled = blanks - len(fields["unfilled"])
    return Score(**fields, board=answer.line, blanks=blanks, filled=filled)._from(puzzle, answer)
