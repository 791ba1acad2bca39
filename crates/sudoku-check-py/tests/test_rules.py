"""Boards with rules."""

import json
import pickle

import numpy as np
import pyarrow as pa
import pytest

import sudoku_check as sc
from boards import SMALL_SOLUTION, from_command, line, mixed

CAGE = {"rule": "killer", "cells": ["r1c1", "r1c2"], "value": 3}
BLANK = "." * 16


@pytest.mark.parametrize("rules", ["diagonal,anti-king", ["diagonal", "anti-king"], ({"rule": "windoku"},)])
@pytest.mark.parametrize("require", ["valid", "unique"])
def test_every_form_of_a_batch_has_the_commands_statuses(rules, require):
    boards = mixed(40)
    boards *= np.random.default_rng(0).random(boards.shape) < 0.15
    lines = [*map(line, boards)]
    names = "windoku" if isinstance(rules, tuple) else "diagonal,anti-king"
    expected = [
        record["status"] for record in from_command(lines, f"--rules={names}", f"--require={require}")
    ]
    assert expected != sc.check_many(lines, require=require).status.tolist()
    rows = [[list(line(row)) for row in board] for board in boards]
    grids = ["\n".join(map(line, board)) for board in boards]
    for form in boards, boards.astype(np.uint8), boards.tolist(), lines, pa.array(lines), rows, grids:
        batch = sc.check_many(form, require=require, rules=rules)
        assert batch.status.tolist() == [report.status for report in batch] == expected


def test_a_report_reads_back_and_pickles():
    report = sc.check({"board": np.array([[1, 3, 0, 0], *[[0] * 4] * 3]), "rules": [CAGE]})
    assert (report.status, report.rules) == ("conflict", [CAGE])
    assert report.violations == [sc.Violation(rule=1, cells=["r1c1", "r1c2"])]
    assert sc.check(report.board, rules=report.rules) == report
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, str(copy)) == (report, str(report))
    assert "sc-killer" in report._repr_html_()


def test_a_large_board_with_only_high_digits_pickles():
    report = sc.check([10, 16, *[0] * 254], rules=[CAGE])
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


def test_answers_are_judged_by_the_rules():
    answers = [SMALL_SOLUTION, "1324241331424231", "13" + "." * 14]
    for puzzle, keywords in (BLANK, {"rules": [CAGE]}), (json.dumps({"board": BLANK, "rules": [CAGE]}), {}):
        scores = sc.score_many(puzzle, answers, **keywords)
        assert scores.status.tolist() == ["correct", "conflict", "conflict"]
        assert scores.right.tolist() == [score.right for score in scores] == [16, 12, 1]
        assert (scores[1].violations[0].rule, scores[1].wrong) == (1, ["r1c2", "r1c3", "r2c1", "r2c4"])
    assert sc.reward(answers, [{"board": BLANK, "rules": [CAGE]}] * 3, 0.5) == [1, 12 / 32, 1 / 32]
    assert sc.reward(answers, BLANK, 0.5, rules=[[CAGE]] * 3) == [1, 12 / 32, 1 / 32]


def test_a_side_with_no_boxes():
    square = np.array([[(row + column) % 5 + 1 for column in range(5)] for row in range(5)])
    puzzle = square * (np.arange(5) > 0)
    assert sc.check(puzzle).status == sc.check(line(puzzle)).status == "malformed"
    for form in puzzle, puzzle.ravel(), line(puzzle), [list(line(row)) for row in puzzle]:
        report = sc.check(form, require="unique", rules="no-boxes")
        assert (report.solution, report.box) == (line(square), None)
        assert str(pickle.loads(pickle.dumps(report))) == str(report)
    assert sc.score_many(
        [puzzle] * 2, [square, f"<answer>{line(square)}</answer>"], rules="no-boxes"
    ).passed.all()
    scored = sc.score(line(puzzle), square[::-1], rules=[{"rule": "odd", "cells": ["r1c1"]}])
    assert (scored.status, str(pickle.loads(pickle.dumps(scored)))) == ("changed-given", str(scored))
    assert "at r1c1 is not a digit" in sc.check(puzzle + 6 * np.eye(5, dtype=int), rules="no-boxes").message


def test_counts_and_canonical_forms():
    assert sc.count_solutions(BLANK, limit=1000, rules=[CAGE]) == 48
    forms = [
        sc.canonical(BLANK, rules=rules) for rules in ([CAGE, "diagonal"], ["diagonal", CAGE], [CAGE], [])
    ]
    assert forms[0] == forms[1] != forms[2] != forms[3] == BLANK
    assert sc.canonical_many([BLANK, None], rules=[CAGE]) == [forms[2], None]


def test_a_files_records_keep_their_rules(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text(f"grid,shape\n{SMALL_SOLUTION},AAABACBBCCDBCDDD\n")
    (record,) = sc.read(path, regions_column="shape", rules="anti-king")
    assert record.board == SMALL_SOLUTION
    assert {rule["rule"] for rule in record.rules} == {"regions", "anti-king"}
    assert sc.check(record.puzzle) == sc.check(record.board, rules=record.rules)
    assert not sc.check(record.puzzle)
    (caged,) = sc.read(path, rules=[CAGE])
    assert caged.rules[-1] == CAGE
    assert len({record, caged, pickle.loads(pickle.dumps(caged))}) == 2


def test_wrong_rules():
    with pytest.raises(ValueError, match=r"^rules: .*anti-knight"):
        sc.check_many([], rules="knight")
    with pytest.raises(ValueError, match=r"^rules: .*knight"):
        sc.check_many([], rules=[{"rule": "knight"}])
    with pytest.raises(TypeError, match=r"^rules must be"):
        sc.check(BLANK, rules=1)
    assert "r5c5" in sc.check(BLANK, rules=[{"rule": "odd", "cells": ["r5c5"]}]).message


def test_an_array_of_21_rows_can_be_a_samurai():
    sheet = np.zeros((21, 21), dtype=np.uint8)
    # These two are in different boards, and the third is in the second one's row.
    sheet[0, 0] = sheet[0, 12] = 5
    clash = sheet.copy()
    clash[0, 20] = 5
    assert [sc.check(it).status for it in (sheet, clash.tolist())] == ["valid", "conflict"]
    assert list(sc.check_many(np.stack([sheet, clash])).status) == ["valid", "conflict"]
    assert pickle.loads(pickle.dumps(sc.check(clash))).conflicts[0].cells == ["r1c13", "r1c21"]


def test_lists_answer_a_puzzle_on_an_oblong_grid():
    puzzle = {"board": "0.......", "rows": 2, "columns": 4, "digits": [0, 3]}
    answer = [[0, 1, 2, 3], [2, 3, 0, 1]]
    assert [sc.score(puzzle, it).status for it in (answer, np.array(answer), answer[:1])] == [
        "correct",
        "correct",
        "malformed",
    ]
    assert pickle.loads(pickle.dumps(sc.score(puzzle, answer))).board == "01232301"
    assert sc.reward([str(answer)], puzzle=[puzzle], rules=["anti-king"]) == [1.0]


def test_a_record_keeps_its_grid(tmp_path):
    (tmp_path / "a.txt").write_text(".Shape~2x4~0-3.~R1C1_0~R1C2_0")
    (record,) = sc.read(tmp_path / "a.txt")
    assert (record.rows, record.columns, record.digits) == (2, 4, [0, 3])
    assert sc.check(record.puzzle).conflicts[0].digit == 0
