import re

import numpy as np
import pytest

from boards import grid, line, mixed
from sudoku_check import is_valid_sudoku_board


def rows_of(board):
    return [list(line(row)) for row in board]


def has_no_repeat(board):
    boxes = board.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    return all(len(set(unit[unit > 0])) == np.count_nonzero(unit) for unit in [*board, *board.T, *boxes])


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: rows,
        lambda rows: ["".join(row) for row in rows],
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: [[cell if cell == "." else int(cell) for cell in row] for row in rows],
        np.array,
    ],
    ids=["lists", "strings", "tuples", "integers", "array"],
)
def test_verdicts(form):
    boards = mixed(300)
    verdicts = [is_valid_sudoku_board(form(rows_of(board))) for board in boards]
    assert verdicts == list(map(has_no_repeat, boards))
    assert set(verdicts) == {True, False}


def test_keyword_and_numpy_integers():
    assert is_valid_sudoku_board(sudoku_board=grid()) is True


@pytest.mark.parametrize(
    ("rows", "what"),
    [
        ([], "rows"),
        (["."] * 10, "rows"),
        ([["."] * 9] * 8, "rows"),
        ([["."]] * 9, "columns"),
        ([["x"] * 9] * 8 + [["."] * 10], "columns"),
    ],
)
def test_wrong_size_is_a_plain_exception(rows, what):
    with pytest.raises(Exception, match=rf"^Number of {what} must be 9\.$") as caught:
        is_valid_sudoku_board(rows)
    assert caught.type is Exception


@pytest.mark.parametrize("cell", ["0", "x", "10", "", " ", "\ud800", None, 0, 10, -1, 2**70, True, 1.5, [1]])
def test_other_cell_is_named(cell):
    rows = rows_of(grid())
    rows[0][1], rows[7][2] = rows[0][0], cell
    with pytest.raises(ValueError, match=f"r8c3 .* not {re.escape(repr(cell))}"):
        is_valid_sudoku_board(rows)
