"""Runs native calls on threads that last for one call, so that a fork finds no pool to inherit."""

import os
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from ._types import whole_number

T = TypeVar("T")
R = TypeVar("R")


def thread_count(threads: int | None) -> int:
    """The `threads` argument, checked. The default is every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number("threads", threads, least=1)


def map_quick(job: Callable[[T], R], tasks: Sequence[T], threads: int) -> list[R]:
    """The result of each task, where one is short enough for Ctrl-C to wait for it."""
    if threads == 1 or len(tasks) == 1:
        return [job(task) for task in tasks]
    return map_slow(job, tasks, threads)


def map_slow(job: Callable[[T], R], tasks: Sequence[T], threads: int) -> list[R]:
    """The result of each task. This thread only waits, so it sees Ctrl-C at once.

    A search cannot be stopped, so after Ctrl-C each thread ends its current task in the background.
    """
    pending = list(enumerate(tasks))[::-1]
    results: dict[int, R] = {}
    errors: list[BaseException] = []

    def work() -> None:
        while True:
            try:
                place, task = pending.pop()
            except IndexError:
                return
            try:
                results[place] = job(task)
            except BaseException as error:
                errors.append(error)
                pending.clear()

    workers = [threading.Thread(target=work, daemon=True) for _ in range(min(threads, len(tasks)))]
    try:
        for worker in workers:
            worker.start()
        for worker in workers:
            while worker.is_alive():
                # On Windows, only a wait with a timeout lets Ctrl-C through.
                worker.join(0.1)
    finally:
        pending.clear()
    if errors:
        raise errors[0]
    return [results[place] for place in range(len(tasks))]


def call(job: Callable[[T], R], task: T, *, slow: bool) -> R:
    """The result of one task."""
    return map_slow(job, [task], 1)[0] if slow else job(task)
