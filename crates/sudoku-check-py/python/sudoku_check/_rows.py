"""Any collection of boards, as slices that the native module can read. No more than a slice is converted."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

# The longest line of cells that is checked without being read first.
BARE_LINE = 81

# The size that stands for a row that is not text. It is slow to convert, and may hold a long reply.
OBJECT_SIZE = 1024

# Keeps a converted slice of large boards to a few megabytes.
_MOST_CELLS = 81 << 14

# Stands for a number that is no token, and that an int64 cannot hold.
_NO_TOKEN = 1000

_SIDES = {height * width for height in range(2, 6) for width in range(2, 13) if height * width <= 25}


class Rows:
    """The rows of a sequence, read one object at a time."""

    def __init__(self, rows: Any) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> object:
        return self._rows[index]

    def cuts(self) -> Iterable[int]:
        """The places that a slice must not cross."""
        return ()

    def sizes(self, start: int, stop: int) -> NDArray[Any] | None:
        """About how many bytes of text each row of a slice has, or `None` if there is plainly little."""
        return _native.text_lengths(list(self._rows[start:stop]), OBJECT_SIZE)

    def slice(self, start: int, stop: int) -> object:
        """Some rows, as one of the variants of `Rows` in rows.rs."""
        return list(self._rows[start:stop])


class _Numbers(Rows):
    """An array of numbers in which each row has the cells of a board."""

    def cuts(self) -> Iterable[int]:
        return range(0, len(self), _MOST_CELLS // math.prod(self._rows.shape[1:]))

    def sizes(self, start: int, stop: int) -> None:
        return None

    def slice(self, start: int, stop: int) -> NDArray[Any]:
        cells = self._rows[start:stop].reshape(stop - start, -1)
        if cells.dtype == np.uint8:
            return np.ascontiguousarray(cells)
        if not np.can_cast(cells.dtype, np.int64):
            # A cast would turn 1.5 into 1, and the largest uint64 into the blank -1.
            with np.errstate(invalid="ignore"):
                is_token = (np.abs(cells) < _NO_TOKEN) & (cells == np.floor(cells))
            cells = np.where(is_token, cells, _NO_TOKEN)
        return np.require(cells, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def rows_of(boards: Any) -> Rows:
    """The rows of a list, an array, a tensor, a column or any other iterable."""
    if isinstance(boards, str | bytes | Mapping | Set):
        raise TypeError(f"expected a list, an array or a column of boards, not {type(boards).__name__}")
    if hasattr(boards, "columns") or hasattr(boards, "column_names"):
        return _rows_of_table(boards)
    is_arrow = hasattr(boards, "__arrow_c_stream__") or hasattr(boards, "__arrow_c_array__")
    # A pandas column with a NumPy dtype may mix types, which Arrow cannot.
    if is_arrow and not isinstance(getattr(boards, "dtype", None), np.dtype):
        try:
            from ._arrow import Column

            return Column(boards)
        # Polars and pandas work without pyarrow, and Arrow has no mixed categories or lone surrogates.
        except (ImportError, TypeError, ValueError):
            if not hasattr(boards, "dtype"):
                raise
            # The `array` of a pandas column is indexed by position, not by label.
            return Rows(getattr(boards, "array", boards))
    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        return _rows_of_array(np.asanyarray(boards))
    return Rows(boards if isinstance(boards, Sequence) and _can_slice(boards) else list(boards))


def _rows_of_table(table: Any) -> Rows:
    """A table is a batch only if it has a column for each cell."""
    names = list(table.column_names if hasattr(table, "column_names") else table.columns)
    if not any(len(names) == side * side for side in _SIDES):
        raise TypeError(f"expected a column of boards, not a table: pass one of {names}")
    return _rows_of_array(np.asarray(table))


def _rows_of_array(array: NDArray[Any]) -> Rows:
    shape = array.shape[1:]
    is_board = any(shape in ((side, side), (side * side,)) for side in _SIDES)
    if is_board and array.dtype.kind in "uif" and not np.ma.isMaskedArray(array):
        return _Numbers(np.asarray(array))
    return Rows(array)


def _can_slice(rows: Sequence[object]) -> bool:
    with suppress(TypeError):
        rows[:0]
        return True
    return False
