"""Puzzles that may have more rules than were read, their keys, and loose ends."""

import json
import pickle
from dataclasses import asdict

import pyarrow as pa
import pytest

import sudoku_check as sc
from boards import SMALL, SMALL_SOLUTION, from_command, grid, line

pytestmark = pytest.mark.filterwarnings("error")

OTHER_SOLUTION = "1324241331424231"
HALF = "1234341231..4..1"
PROSE = "Normal sudoku rules apply. Digits along the grey line increase from its round end."
DRAWING = json.dumps([{"type": "lines", "coords": ["r1c1", "r1c2"], "color_name": "grey"}])
OPEN = {"board": SMALL, "rules": PROSE}
# As Sudoku-Bench has it.
ROW = {
    "puzzle_id": "a3f1c09b7e2d4455",
    "sudokupad_url": "https://sudokupad.app/6bxd0ipaky",
    "title": "Rising",
    "rules": PROSE,
    "initial_board": SMALL,
    "solution": SMALL_SOLUTION,
    "rows": 4,
    "cols": 4,
    "visual_elements": DRAWING,
}
FPUZZLE = {
    "size": 4,
    "grid": [
        [{} if cell == "." else {"value": int(cell), "given": True} for cell in SMALL[at : at + 4]]
        for at in (0, 4, 8, 12)
    ],
    "ruleset": PROSE,
    "solution": [*map(int, SMALL_SOLUTION)],
}
REPLIES = [f"<answer>{board}</answer>" for board in (SMALL_SOLUTION, OTHER_SOLUTION, HALF, "?")]
BY_KEY = ["correct", "differs", "conflict", "malformed"]


def statuses(puzzle, **keywords):
    """Those of the replies, on which `score` and `score_many` must agree."""
    scores, batch = (
        [sc.score(puzzle, reply, **keywords) for reply in REPLIES],
        sc.score_many(puzzle, REPLIES, **keywords),
    )
    assert list(batch) == scores == pickle.loads(pickle.dumps(scores))
    assert [score.right for score in pickle.loads(pickle.dumps(scores))] == batch.right.tolist()
    assert batch.status.tolist() == [score.status for score in scores]
    return batch.status.tolist()


def test_an_undecided_report_keeps_its_evidence():
    report = sc.check(OPEN, require="unique")
    assert (report.status, report.passed) == ("undecided", False)
    assert report.unchecked == [sc.Unchecked(kind="words", text=PROSE)]
    assert report.message.endswith("pass allow_unchecked=True")
    allowed = sc.check(OPEN, require="unique", allow_unchecked=True)
    assert (allowed.status, allowed.unchecked) == ("ambiguous", report.unchecked)
    for copy in report, pickle.loads(pickle.dumps(report)):
        assert (copy, copy.undetermined) == (report, allowed.undetermined)
        assert str(copy).startswith(f"undecided: {report.message}")
    assert "<img" not in sc.check({"board": SMALL, "rules": "<img src=x> Knights differ"})._repr_html_()


@pytest.mark.parametrize("puzzle", [ROW, json.dumps(ROW), FPUZZLE, json.dumps(FPUZZLE)])
@pytest.mark.parametrize("allow_unchecked", [False, True])
def test_a_stored_solution_is_the_key(puzzle, allow_unchecked):
    assert statuses(puzzle, allow_unchecked=allow_unchecked) == BY_KEY
    assert statuses(puzzle, key=OTHER_SOLUTION)[:2] == ["differs", "correct"]


def test_a_key_is_needed_only_for_what_is_unchecked():
    assert statuses(OPEN)[:2] == ["undecided"] * 2
    assert statuses(OPEN, key=SMALL_SOLUTION) == BY_KEY
    assert statuses(OPEN, key=HALF)[:2] == ["undecided"] * 2
    assert (
        statuses(OPEN, allow_unchecked=True)[:2] == statuses(SMALL, key=SMALL_SOLUTION)[:2] == ["correct"] * 2
    )
    assert sc.score(OPEN, OTHER_SOLUTION, key=[*map(int, SMALL_SOLUTION)]).wrong == [
        "r1c2",
        "r1c3",
        "r2c1",
        "r2c4",
        "r3c1",
        "r3c4",
        "r4c2",
        "r4c3",
    ]
    keys = pa.array([SMALL_SOLUTION, OTHER_SOLUTION, None])
    assert sc.score_many(OPEN, REPLIES[:1] * 3, key=keys).status.tolist() == [
        "correct",
        "differs",
        "undecided",
    ]


def test_no_guess_becomes_a_key():
    answered = {**OPEN, "response": OTHER_SOLUTION}
    report = sc.check(answered, require="solvable")
    for puzzle in answered, json.dumps(answered), asdict(report):
        assert statuses(puzzle)[:2] == ["undecided"] * 2


@pytest.mark.parametrize("rules", [PROSE, None])
@pytest.mark.parametrize("solution", [SMALL_SOLUTION, HALF])
def test_rows_with_an_answer_and_a_key_pass_as_in_the_command(rules, solution):
    rows = [
        {"puzzle": SMALL, "rules": rules, "solution": solution, "response": reply} for reply in REPLIES[:3]
    ]
    reports = [*map(sc.check, rows)]
    records = from_command(map(json.dumps, rows), exits=(0, 1, 2))
    assert [
        (r.status, r.passed, r.answer.status, r.key.status) for r in pickle.loads(pickle.dumps(reports))
    ] == [(r["status"], r["pass"], r["answer"]["status"], r["key"]["status"]) for r in records]
    assert sc.check_many(rows).passed.tolist() == [report.passed for report in reports]
    assert reports[0].passed == ("the key, judged" not in str(reports[0])) == (solution == SMALL_SOLUTION)


def test_reward_reads_the_columns_of_a_benchmark():
    columns = {name: [value] * 4 for name, value in ROW.items()} | {
        "prompts": ["?"] * 4,
        "trainer_state": None,
    }
    assert sc.reward(completions=REPLIES, **columns) == [1, 0, 0, 0]
    assert sc.reward(completions=REPLIES, partial=0.5, **columns) == [1, 0.1, 0.25, 0]
    assert sc.reward(REPLIES, key=OTHER_SOLUTION, **columns) == [0, 1, 0, 0]
    assert (
        sc.reward(REPLIES, OPEN, solution=columns["solution"]) == sc.reward(REPLIES, FPUZZLE) == [1, 0, 0, 0]
    )
    assert sc.reward(REPLIES, FPUZZLE, visual_elements=DRAWING) == [1, 0, 0, 0]
    assert sc.reward(REPLIES, SMALL, rules="Normal sudoku rules apply.", visual_elements="[]") == [1, 1, 0, 0]


@pytest.mark.parametrize("column", [{"rules": PROSE}, {"visual_elements": DRAWING}, {"anti_knight": True}])
def test_reward_raises_for_a_puzzle_whatever_its_reply(column):
    columns = {name: [None] * 99 + [value] for name, value in column.items()}
    replies = REPLIES[:1] * 99 + ["I give up."]
    with pytest.raises(ValueError, match=r"row 99 .*was not read.*`key`"):
        sc.reward(replies, SMALL, **columns)
    with pytest.raises(ValueError, match=r"row 99 .*its key is no solution"):
        sc.reward(replies, [SMALL] * 99 + [{"board": SMALL, **column}], key=HALF)
    assert sc.reward(replies, SMALL, allow_unchecked=True, **columns) == [1] * 99 + [0]


def test_a_loose_end_is_undecided_at_any_row():
    puzzle, solution = "." * 9 + line(grid())[9:], line(grid())
    loose = {"puzzle": puzzle, "other": line(grid().T)[:72] + "." * 9}
    assert '"other" holds a board' in sc.check(loose).message
    for row in loose, json.dumps(loose):
        rows = [puzzle] * 99 + [row]
        assert sc.check_many(rows).counts == {"valid": 99, "undecided": 1}
        assert sc.score_many(rows, [solution] * 100, key=solution).counts == {"correct": 99, "undecided": 1}
        assert sc.check_many(rows, allow_unchecked=True).passed.all()
        with pytest.raises(ValueError, match=r"row 99 .*holds a board"):
            sc.reward([solution] * 100, rows)


def test_a_records_puzzle_keeps_what_is_unchecked_and_its_key(tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_text(json.dumps({**OPEN, "gold": SMALL_SOLUTION, "response": REPLIES[1]}))
    (record,) = sc.read(path, key_column="gold")
    assert (record.answer, record.key, record.unchecked[0].text) == (OTHER_SOLUTION, SMALL_SOLUTION, PROSE)
    assert (sc.check(record.puzzle).status, statuses(record.puzzle)) == ("undecided", BY_KEY)
    (record,) = sc.read(path, answer_column="response", key_column="none")
    assert statuses(record.puzzle)[:2] == ["undecided"] * 2
    with pytest.raises(ValueError, match="was not read"):
        sc.reward(REPLIES, record.puzzle, rules=[None] * 4)


def test_counts_and_canonical_forms():
    with pytest.raises(ValueError, match="was not read"):
        sc.count_solutions(OPEN, limit=9)
    assert sc.count_solutions(OPEN, limit=9, allow_unchecked=True) == sc.count_solutions(SMALL, limit=9)
    assert sc.canonical(OPEN, allow_unchecked=True) == sc.canonical(SMALL) != sc.canonical(OPEN)
    assert sc.canonical_many([OPEN]) == [sc.canonical(sc.canonical(OPEN))]
    with pytest.raises(TypeError, match="bool"):
        sc.check(OPEN, allow_unchecked=[False])
