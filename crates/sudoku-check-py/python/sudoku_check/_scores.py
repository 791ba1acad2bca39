"""Many answers at once: their statuses, their counts of cells, and rewards for training."""

from collections.abc import Callable
from functools import cached_property
from functools import partial as bound
from numbers import Real
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Results, for_batch
from ._rows import Rows, rows_of
from ._score import Score, score_quietly
from ._slices import gather, spans
from ._threads import map_quick, map_slow, thread_count
from ._types import Rules, Tokens, new_checker
from ._warnings import warn

T = TypeVar("T")


class Scores(Results[Score]):
    """What `score_many` returns. Cell accuracy is `scores.right.sum() / scores.blanks.sum()`.

    The three counts are computed together on first use, from the input. That solves the puzzles, and
    warns if one runs out of budget.
    """

    _count: Callable[[list[Rows]], NDArray[np.int64]]

    @cached_property
    def _entries(self) -> list[NDArray[np.int64]]:
        return list(self._count(self._columns))

    @property
    def blanks(self) -> NDArray[np.int64]:
        """The number of blanks in each puzzle."""
        return self._entries[0]

    @property
    def filled(self) -> NDArray[np.int64]:
        """How many of them each answer filled."""
        return self._entries[1]

    @property
    def right(self) -> NDArray[np.int64]:
        """How many of them each answer filled with a digit that some solution has there."""
        return self._entries[2]


def score_many(
    puzzles: object,
    answers: object,
    *,
    key: object = None,
    tokens: Tokens | None = None,
    answer_tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
    threads: int | None = None,
) -> Scores:
    """Judges each answer as `score` does. The arguments and `key` are batches as for `check_many`.

    They are of equal length, but one puzzle or key, as a string or a dict, stands for that of every answer.
    """
    reading = _native.Reading(tokens, box, answer_tokens, rules, allow_unchecked)
    checker, threads = new_checker("solvable", budget, allow_unchecked), thread_count(threads)
    columns = _columns(puzzles, answers, key)
    reading = for_batch(reading, *columns[:2])
    codes = gather(bound(_native.score_many, reading, checker), columns, threads, searches=True)
    doubts: dict[str, Any] = {"allow_unchecked": allow_unchecked, "counts_from_one": reading.counts_from_one}
    verdict = bound(
        score_quietly,
        tokens=tokens,
        answer_tokens=answer_tokens,
        box=box,
        rules=rules,
        budget=budget,
        **doubts,
    )
    scores = Scores._of(codes, _native.ANSWER_STATUSES, "correct", verdict, columns)
    scores._count = bound(_count_entries, (tokens, box, answer_tokens, rules), checker, threads, **doubts)
    return scores


def reward(
    completions: object,
    puzzle: object = None,
    partial: float = 0.0,
    *,
    key: object = None,
    allow_unchecked: bool = False,
    **columns: object,
) -> list[float]:
    """A reward for each of a model's completions, in the shape that TRL's trainers call.

    It is 1 for a correct answer, 0 for one that is malformed or changes a given, and otherwise `partial`
    times the share of the blanks that were filled rightly. A completion is text or chat messages.

    `puzzle` is the puzzle of each, or one string for all, and `key` its stored solution. The columns
    `initial_board` and `solution` stand in for them. Columns that state rules, such as `rules` and
    `visual_elements`, are read with the puzzle, and all others are ignored.

    Raises `ValueError` for a puzzle that can be neither decided nor compared with a key, never for a reply.
    Warns if a puzzle runs out of budget, which leaves its answers no partial reward.
    """
    if not isinstance(partial, Real):
        raise TypeError(f"partial must be a number, not {type(partial).__name__}")
    if not 0 <= float(partial) <= 1:
        raise ValueError(f"partial must be from 0 to 1, not {partial}")
    if puzzle is None and (puzzle := columns.get("initial_board")) is None:
        raise TypeError("reward needs the puzzles, as `puzzle` or `initial_board`")
    reading = _native.Reading(None, None, None, None, allow_unchecked)
    checker = new_checker("solvable", None, allow_unchecked)
    puzzles, answers, *keys = _columns(puzzle, completions, columns.get("solution") if key is None else key)
    reading = for_batch(reading, puzzles, answers)
    stated = {
        name: _beside(answers, column, f"values of `{name}`")
        for name, column in columns.items()
        if column is not None and _native.states_rules(name)
    }
    if stated:

        def read_row(row: int) -> object:
            rules = {name: column[row] for name, column in stated.items()}
            found = reading.read_row(puzzles[row], keys[0][row] if keys else None, rules)
            if isinstance(found, str):
                _refuse(row, found)
            return found

        puzzles = Rows([*map(read_row, range(len(answers)))])
    batches = [puzzles, answers, *keys]

    def rewards(span: tuple[int, int]) -> tuple[list[float], list[str]]:
        slices = (rows.slice(*span) for rows in batches)
        earned, fault, warnings = _native.rewards(reading, checker, partial, *slices)
        if fault:
            _refuse(span[0] + fault[0], fault[1])
        return earned, warnings

    parts = _warned(map_quick(rewards, spans(batches, searches=True), thread_count(None)))
    return [value for part in parts for value in part]


def _warned(results: list[tuple[T, list[str]]]) -> list[T]:
    """The result of each slice. Their warnings are given here, once each and on the caller's thread."""
    warn(list(dict.fromkeys(warning for _, warnings in results for warning in warnings)))
    return [result for result, _ in results]


def _refuse(row: int, why: str) -> NoReturn:
    raise ValueError(f"no answer to the puzzle in row {row} can be scored: {why}")


def _columns(puzzles: object, answers: object, keys: object) -> list[Rows]:
    """The puzzles and the answers, and the keys if there are any."""
    replies = rows_of(answers)
    columns = [_beside(replies, puzzles, "puzzles"), replies]
    return columns if keys is None else [*columns, _beside(replies, keys, "keys")]


def _beside(answers: Rows, column: object, name: str) -> Rows:
    """A value for each answer."""
    rows = Rows([column] * len(answers)) if isinstance(column, str | bytes | dict) else rows_of(column)
    if len(rows) != len(answers):
        raise ValueError(f"there are {len(rows)} {name} but {len(answers)} answers")
    return rows


def _count_entries(
    keywords: tuple[Tokens | None, str | None, Tokens | None, Rules | None],
    checker: _native.Checker,
    threads: int,
    columns: list[Rows],
    *,
    allow_unchecked: bool = True,
    counts_from_one: bool = False,
) -> NDArray[np.int64]:
    """The defaults are what a pickled batch means by omission."""
    reading = _native.Reading(*keywords, allow_unchecked, counts_from_one)

    def count(span: tuple[int, int]) -> tuple[bytes, list[str]]:
        return _native.count_entries(reading, checker, *(rows.slice(*span) for rows in columns))

    counts = b"".join(_warned(map_slow(count, spans(columns, searches=True), threads)))
    return np.frombuffer(counts, np.uint16).reshape(-1, 3).T.astype(np.int64, "C")
