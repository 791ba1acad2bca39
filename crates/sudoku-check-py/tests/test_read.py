import gzip

import numpy as np
import pytest

import sudoku_check as sc
from boards import SMALL, SMALL_SOLUTION, grid, line, mixed


def test_records_keep_their_places(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text(f"a,b\n{SMALL},{SMALL_SOLUTION}\n{SMALL[1:]},{SMALL_SOLUTION}\n{SMALL},123\n")
    good, short, bad_answer = sc.read(path, puzzle_column="a", answer_column="b")
    assert good == sc.Record(
        index=1, line=2, sheet=None, board=SMALL, box="2x2", answer=SMALL_SOLUTION, message=None
    )
    assert (short.index, short.board, short.message) == (2, None, "15 cells, expected 16")
    assert (bad_answer.board, bad_answer.answer) == (SMALL, None)
    assert bad_answer.message.startswith("in the answer")
    assert list(sc.read(path, puzzle_column=1, answer_column=2)) == [good, short, bad_answer]


def test_binary_file_with_tokens(tmp_path):
    boards = mixed(50)
    np.save(tmp_path / "x.npy", boards + 1)
    assert [record.board for record in sc.read(tmp_path / "x.npy", tokens="hrm")] == [*map(line, boards)]


def test_records_come_before_the_damage(tmp_path):
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(f"{line(grid())}\n".encode() * 40_000)[:-20])
    records = []
    with pytest.raises(ValueError, match=r"cut\.gz"):
        records.extend(sc.read(path))
    assert len(records) > 20_000


def test_loose_ends_follow_the_records(tmp_path):
    path = tmp_path / "guess.jsonl"
    path.write_text(f"{(grid() - 1).tolist()}\n{(grid(2, 3) - 1).tolist()}\n")
    records = []
    with pytest.raises(ValueError, match=r"jsonl:1: .*stop at 8.*\n.*jsonl:2: .*allow_unchecked=True"):
        records.extend(sc.read(path))
    with pytest.warns(UserWarning, match=r"guess\.jsonl:[12]: .*tokens=.zero-based."):
        assert list(sc.read(path, allow_unchecked=True)) == records
    assert len(records) == 2


def test_errors(tmp_path):
    path = tmp_path / "notes.txt"
    with pytest.raises(FileNotFoundError, match=r"notes\.txt"):
        sc.read(path)
    path.write_text("Nothing here.\n")
    with pytest.raises(ValueError, match="no board"):
        list(sc.read(path))
    with pytest.raises(ValueError, match="input"):
        sc.read(path, input="pdf")
