"""Reasons, moves, ids, and evidence that runs out of budget."""

import pickle

import numpy as np
import pytest

import sudoku_check as sc

PUZZLE = "12.43.1.2.4.4..1"


def test_moves_outlast_a_pickle():
    report = sc.check({"id": "a-1", "puzzle": PUZZLE, "response": "r1c3=3 r4c2=2"})
    copy = pickle.loads(pickle.dumps(report))
    assert (copy.id, copy.answer.moves) == ("a-1", sc.Moves(count=2, right=1))
    assert copy.answer.reasons == [
        sc.WrongEntry(cell="r4c2", digit=2, steps=[], dead_end="2 appears twice in column 2")
    ]
    assert "move 2 of 2 is the first that is wrong: r4c2=2" in str(copy)


def test_a_reward_cannot_be_padded():
    replies = ["r1c3=3", "r1c3=3 " * 50, "r1c1=1 r1c2=2 r1c3=3", "r1c3=3 r2c2=1 r2c2=2 r2c2=3 r2c2=4"]
    assert sc.reward(replies, PUZZLE, partial=0.7) == pytest.approx([0.1] * 4)


@pytest.mark.parametrize("answer", ["1" + "." * 80, "r1c1=1", np.eye(1, 81, dtype=int)[0]])
def test_counts_do_not_fall_to_zero_in_silence(answer):
    with pytest.warns(match="ran out of budget") as caught:
        assert list(sc.score_many("." * 81, [answer] * 3, budget=0).right) == [0] * 3
    assert len(caught) == 1
    assert "ran out of budget before it found the wrong digits" in str(sc.score("." * 81, answer, budget=0))


def test_a_reward_does_not_fall_to_zero_in_silence(monkeypatch):
    spent = sc._native.Checker("solvable", 0, False)
    monkeypatch.setattr("sudoku_check._scores.new_checker", lambda *_: spent)
    with pytest.warns(match="partial reward"):
        assert sc.reward(["r1c1=1"], "." * 81, partial=0.5) == [0]


def test_read_takes_a_column_of_ids(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text(f"id,name,puzzle\n7,Monday,{PUZZLE}\n")
    ids = [next(sc.read(path, id_column=column)).id for column in (None, "name", 2, "none")]
    assert ids == ["7", "Monday", "Monday", None]


@pytest.mark.parametrize("ids", [[*range(499), None], [None, *(f"p{row}" for row in range(499))]])
def test_parquet_has_an_id_in_every_row(tmp_path, ids):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(pa.table({"id": ids, "puzzle": [PUZZLE] * 500}), tmp_path / "a.parquet")
    found = [record.id for record in sc.read(tmp_path / "a.parquet")]
    assert found == [None if name is None else str(name) for name in ids]


def test_candidates_are_drawn():
    report = sc.check(".....1..1.43.31.", require="unique")
    assert "23" in report.candidates
    assert " 23 " in str(report)
    assert ">23</text>" in report._repr_html_()
