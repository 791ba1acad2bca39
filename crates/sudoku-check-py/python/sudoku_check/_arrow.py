"""Arrow columns, from whatever has the Arrow PyCapsule interface. Strings are read from their buffers."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ._rows import BARE_LINE, OBJECT_SIZE, Rows

# The type of the offsets, by the type of the strings.
_OFFSETS = {"string": np.int32, "large_string": np.int64}

# A view holds a string up to this length itself. That is too short for a board.
_LONGEST_INLINE = 12


class Column(Rows):
    def __init__(self, boards: object) -> None:
        self._rows = pa.chunked_array(boards if hasattr(boards, "__arrow_c_stream__") else [pa.array(boards)])
        self._chunks = [_Chunk(array) for array in self._rows.chunks if len(array)]
        self._starts = [0, *accumulate(len(chunk.array) for chunk in self._chunks)]

    def __getitem__(self, index: int) -> object:
        return self._rows[index].as_py()

    def __reduce__(self) -> tuple[type[Rows], tuple[object]]:
        return Column, (self._rows,)

    def cuts(self) -> Iterable[int]:
        return self._starts

    def sizes(self, start: int, stop: int) -> NDArray[Any] | None:
        chunk, first = self._chunk_at(start)
        return chunk.sizes(start - first, stop - first)

    def slice(self, start: int, stop: int) -> object:
        chunk, first = self._chunk_at(start)
        return chunk.slice(start - first, stop - first)

    def _chunk_at(self, index: int) -> "tuple[_Chunk, int]":
        """The chunk that holds a row, and the index of its first row."""
        place = bisect_right(self._starts, index) - 1
        return self._chunks[place], self._starts[place]


class _Chunk:
    def __init__(self, array: pa.Array) -> None:
        self.array, self._type = array, str(array.type)
        is_text = self._type == "string_view" or self._type in _OFFSETS
        # Validity bits, then offsets or views, then the data.
        self._buffers = [np.frombuffer(buffer or b"", np.uint8) for buffer in array.buffers() if is_text]

    def sizes(self, start: int, stop: int) -> NDArray[Any] | None:
        count, start = stop - start, start + self.array.offset
        if not self._buffers:
            return np.full(count, OBJECT_SIZE)
        if self._type in _OFFSETS:
            offsets = _items(self._buffers[1], _OFFSETS[self._type], start, count + 1)
            return np.diff(offsets) if offsets[-1] - offsets[0] > count * BARE_LINE else None
        return _items(self._buffers[1], np.int32, 4 * start, 4 * count)[::4]

    def slice(self, start: int, stop: int) -> object:
        if not self._buffers:
            return self.array[start:stop].to_pylist()
        validity, layout, *data = self._buffers
        count, start = stop - start, start + self.array.offset
        if self._type in _OFFSETS:
            offsets = _items(layout, _OFFSETS[self._type], start, count + 1)
            if not self.array.null_count and (np.diff(offsets) == BARE_LINE).all():
                return (data[0][offsets[0] : offsets[-1]],)
            offsets = offsets.astype(np.int64)
            starts, lengths, places = offsets[:-1], np.diff(offsets), np.zeros(count, np.int64)
        else:
            views = _items(layout, np.int32, 4 * start, 4 * count).reshape(count, 4)
            lengths, _, places, starts = views.T.astype(np.int64, "C")
        present = lengths > _LONGEST_INLINE
        if len(validity):
            bits = np.unpackbits(validity[start // 8 : (start + count + 7) // 8], bitorder="little")
            present &= bits[start % 8 :][:count].view(np.bool_)
        if not present.all():
            lengths, places = lengths * present, np.where(present, places, places[present.argmax()])
        # A column of views may have thousands of buffers, of which a slice uses few.
        first = places.min()
        return data[first : places.max() + 1], places - first, starts, lengths


def _items(buffer: NDArray[np.uint8], dtype: Any, start: int, count: int) -> NDArray[Any]:
    return np.frombuffer(buffer, dtype, count, start * np.dtype(dtype).itemsize)
