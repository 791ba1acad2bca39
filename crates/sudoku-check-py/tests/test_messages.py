"""Warnings, and messages that name keywords where the command names flags."""

import json
from functools import partial

import numpy as np
import pyarrow as pa
import pytest

import sudoku_check as sc
from boards import SMALL, grid, line, mixed

pytestmark = pytest.mark.filterwarnings("error")

BOARDS = mixed(100)
SINGLES = [grid(), grid(2, 2), grid(4, 4), grid() * (np.arange(9) > 2)]
FORMS = pytest.mark.parametrize(
    "form",
    [np.asarray, np.ndarray.tolist, lambda boards: pa.array(boards.tolist())],
    ids=["array", "list", "arrow"],
)


def assert_warns_of(tokens, call):
    with pytest.warns(UserWarning, match=f'pass (answer_)?tokens="{tokens}"') as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]
    call(tokens=tokens)
    call(tokens="digits")


@pytest.mark.parametrize("board", SINGLES)
def test_tokens_that_can_only_fail_give_a_warning(board):
    assert_warns_of("hrm", partial(sc.check, board + 1))
    assert_warns_of("hrm", partial(sc.score, board + 1, ""))
    for tokens, shift in ("zero-based", -1), ("hrm", 1):
        assert_warns_of(tokens, partial(sc.score, "." * board.size, board + shift))
    assert sc.check(board)


@FORMS
def test_the_same_in_a_batch(form):
    for function in sc.check_many, sc.canonical_many:
        assert_warns_of("hrm", partial(function, form(BOARDS + 1)))
    for tokens, shift in ("zero-based", -1), ("hrm", 1):
        assert_warns_of(tokens, partial(sc.score_many, ["." * 81] * len(BOARDS), form(BOARDS + shift)))
    sc.score_many(form(BOARDS), form(BOARDS))


@pytest.mark.parametrize("board", SINGLES)
def test_a_zero_that_may_be_a_digit_decides_nothing(board):
    report = sc.check(board - 1)
    assert (report.status, report.passed) == ("undecided", False)
    assert 'pass tokens="zero-based" or tokens="digits"' in report.message
    assert sc.check(board - 1, tokens="zero-based").board == line(board)
    assert sc.check(board - 1, tokens="digits")
    with pytest.warns(UserWarning, match="0 may be a digit"):
        assert sc.check(board - 1, allow_unchecked=True)
    for function in sc.canonical, partial(sc.count_solutions, limit=2):
        with pytest.raises(ValueError, match="0 may be a digit"):
            function(board - 1)


def digits(boards):
    return [line(board).replace(".", "0") for board in boards]


@pytest.mark.parametrize(
    "form", [np.uint8, np.int32, np.ndarray.tolist, digits, lambda boards: pa.array(digits(boards))]
)
def test_a_batch_doubts_its_zeros_unless_a_board_has_its_last_digit(form):
    boards = np.zeros((200, 9, 9), int)
    boards[150] = grid() - 1
    answers = [line((grid() - 2) % 9 + 1)] * 200
    batch = sc.check_many(form(boards))
    assert (batch.counts, batch[150]) == ({"valid": 199, "undecided": 1}, sc.check(boards[150]))
    assert sc.score_many(form(boards), answers).counts == {"correct": 199, "undecided": 1}
    assert sc.canonical_many(form(boards)).index(None) == 150
    with pytest.raises(ValueError, match=r"row 150 .*0 may be a digit"):
        sc.reward(answers, form(boards))
    boards[199] = (grid() - 2) % 9 + 1
    batch = sc.check_many(form(boards))
    assert (batch.counts, batch[150].status) == ({"valid": 200}, "valid")
    assert sc.score_many(form(boards), answers)[150]
    assert sc.reward(answers, form(boards)) == [1] * 200


def test_a_small_puzzle_that_lacks_a_digit_gives_no_warning():
    board = [[1, 2, 3, 0], [3, 0, 1, 2], [2, 1, 0, 3], [0, 3, 2, 0]]
    assert sc.check(board)
    assert sc.check_many([board] * 10).passed.all()


def test_rows_of_results_never_warn():
    boards = [*BOARDS, grid() - 1, grid() + 1]
    assert list(sc.check_many(boards, require="solvable"))[-2].board == line(grid() - 1)
    assert list(sc.score_many(boards, boards))[-2].status == "incomplete"


def test_advice_for_files_is_given_only_for_files(tmp_path):
    assert sc.check("hello").message.endswith("or a nested list")
    path = tmp_path / "boards.txt"
    path.write_text("hello")
    with pytest.raises(ValueError, match=r"pass read\(symbols=\.\.\.\)"):
        list(sc.read(path))


def test_the_readers_warnings_are_passed_on():
    text = f"# {line(grid())}\n{line(grid())}"
    for call in sc.check, lambda board: sc.check_many([SMALL, board, board]):
        with pytest.warns(UserWarning, match="a board in this comment") as caught:
            assert np.all(call(text).passed)
        assert len(caught) == 1


def test_messages_name_keywords(tmp_path):
    assert sc.check(json.dumps((grid() + 1).tolist())).message.endswith('pass tokens="hrm"')
    turned = sc.check(grid(3, 2))
    assert 'try box="3x2"' in str(turned)
    assert "--box" not in turned._repr_html_()
    path = tmp_path / "--box.csv"
    path.write_text(f"a\n{SMALL}\n")
    with pytest.raises(ValueError, match=r"--box\.csv: .*no column"):
        list(sc.read(path, puzzle_column="b"))
