"""Many boards at once."""

import operator
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Generic, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._report import Report, check_quietly
from ._rows import Rows, rows_of
from ._score import Score
from ._slices import gather, sample, spans
from ._threads import map_quick, map_slow, thread_count
from ._types import Requirement, Rules, Tokens, new_checker
from ._warnings import warn

V = TypeVar("V", Report, Score)
R = TypeVar("R", bound="Results[Any]")


class Results(Generic[V]):
    """A batch's verdicts. `results[i]` is the full `Report` or `Score` of row `i`.

    That is computed on demand from the input, which the results refer to and do not copy.
    """

    passed: NDArray[np.bool_]
    """Whether each row passed."""

    _codes: NDArray[np.uint8]
    _names: list[str]
    _columns: list[Rows]
    _verdict: Callable[..., tuple[V, list[str]]]

    @classmethod
    def _of(
        cls: type[R],
        codes: NDArray[np.uint8],
        names: list[str],
        passing: str,
        verdict: Callable[..., tuple[V, list[str]]],
        columns: list[Rows],
    ) -> R:
        results = cls()
        results._codes, results._columns, results._verdict = codes, columns, verdict
        results._names, results.passed = names, codes == names.index(passing)
        return results

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """Each row's status, as an array of strings."""
        return np.array(self._names)[self._codes]

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows with each status that occurs."""
        counts = ((name, np.count_nonzero(self._codes == code)) for code, name in enumerate(self._names))
        return {name: int(count) for name, count in counts if count}

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: int | np.integer) -> V:
        if isinstance(index, slice) or np.ndim(index):
            raise TypeError(
                "results give one row at a time: index results.status or results.passed for several"
            )
        if not -len(self) <= (index := operator.index(index)) < len(self):
            raise IndexError(f"row {index} is outside a batch of {len(self)}")
        return self._verdict(*(rows[index % len(self)] for rows in self._columns))[0]

    def __iter__(self) -> Iterator[V]:
        return (self[index] for index in range(len(self)))

    def __bool__(self) -> NoReturn:
        raise TypeError("results are neither true nor false: use results.passed.all()")

    def __repr__(self) -> str:
        return f"Results({self.counts})"


def check_many(
    boards: object,
    *,
    require: Requirement = "valid",
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    budget: int | None = None,
    allow_unchecked: bool = False,
    threads: int | None = None,
) -> Results[Report]:
    """Checks each row of a list, an array, a tensor or an Arrow, pandas, Polars or Hugging Face column.

    Row `i` gets the status of `check(boards[i])`, so a bad row is "malformed" in its place. But 0 is a blank
    in every row, beyond doubt, if some board has its highest digit.
    """
    checker, reading = (
        new_checker(require, budget, allow_unchecked),
        _native.Reading(tokens, box, None, rules, allow_unchecked),
    )
    rows, threads = rows_of(boards), thread_count(threads)
    reading = for_batch(reading, rows)
    codes = gather(lambda part: checker.check_many(part, reading), [rows], threads, searches=checker.searches)
    verdict = partial(
        check_quietly,
        require=require,
        tokens=tokens,
        box=box,
        rules=rules,
        budget=budget,
        allow_unchecked=allow_unchecked,
        counts_from_one=reading.counts_from_one,
    )

    def settle(index: int) -> bool:
        report, _ = verdict(rows[index])
        codes[index] = _native.STATUSES.index(report.status)
        return report.passed

    has_deferred = codes.max(initial=0) == _native.DEFERRED
    deferred = np.flatnonzero(codes == _native.DEFERRED).tolist() if has_deferred else []
    passed = map_slow(settle, deferred, threads)
    results: Results[Report] = Results._of(codes, _native.STATUSES, require, verdict, [rows])
    results.passed[deferred] = passed
    return results


def canonical_many(
    boards: object,
    *,
    tokens: Tokens | None = None,
    box: str | None = None,
    rules: Rules | None = None,
    allow_unchecked: bool = False,
    threads: int | None = None,
) -> list[str | None]:
    """The `canonical` form of each row of a batch, or `None` where `canonical` raises."""
    reading = _native.Reading(tokens, box, None, rules, allow_unchecked)
    rows, threads = rows_of(boards), thread_count(threads)
    reading = for_batch(reading, rows)
    parts = map_quick(
        lambda span: reading.canonical_many(rows.slice(*span)), spans([rows], searches=True), threads
    )
    return [form for part in parts for form in part]


def for_batch(reading: _native.Reading, boards: Rows, answers: Rows | None = None) -> _native.Reading:
    """How a batch is read, given what its boards say of 0. It warns of what the first rows call for."""
    first = sample(boards)
    if reading.settles_zero(first) or any(
        reading.settles_zero(boards.slice(*span)) for span in spans([boards], searches=False)
    ):
        reading = reading.counting_from_one()
    warn(reading.warnings(first, None if answers is None else sample(answers)))
    return reading
