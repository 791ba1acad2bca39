import pickle
import random

import numpy as np
import pytest

import sudoku_check as sc
from boards import SMALL, SMALL_SOLUTION, from_command, grid, line, mixed

SOLUTION = grid()
PUZZLE = line(SOLUTION * (np.arange(81).reshape(9, 9) % 4 == 0))
ROWS = "\n".join(" ".join(map(str, row)) for row in SOLUTION)
TABLE = "\n".join(f"| {' | '.join(map(str, row))} |" for row in SOLUTION)


def said(content, role="assistant"):
    return {"role": role, "content": content}


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (line(SOLUTION), "correct"),
        (SOLUTION, "correct"),
        (SOLUTION.tolist(), "correct"),
        (f"The puzzle is\n{PUZZLE}\nand so:\n```\n{ROWS}\n```\nDone.", "correct"),
        (f'```json\n{{"solution": {SOLUTION.tolist()}}}\n```', "correct"),
        (f"Here it is:\n\n{TABLE}\n", "correct"),
        (f"<answer>{line(SOLUTION)}</answer> for\n{PUZZLE}", "correct"),
        (f"\ud800\n{ROWS}", "correct"),
        (f"{ROWS}\n\n<answer>{PUZZLE}</answer>", "incomplete"),
        (line(SOLUTION % 9 + 1), "changed-given"),
        (line(SOLUTION)[:80], "malformed"),
        (SMALL_SOLUTION, "malformed"),
        (grid(2, 2), "malformed"),
        ("", "malformed"),
        (None, "malformed"),
        ([{"role": "assistant"}], "malformed"),
        ({"solution": SOLUTION}, "correct"),
        (ROWS.splitlines(), "correct"),
        (said(ROWS), "correct"),
        (said(str([*map(line, SOLUTION)])), "correct"),
        ([said(ROWS), said(PUZZLE, "ipython")], "correct"),
        ([said(PUZZLE), said("Try again.", "user"), said(ROWS), said(PUZZLE, "tool")], "correct"),
        ([said(ROWS), said("I give up.")], "malformed"),
        ([said(ROWS), said(None)], "malformed"),
        ([said(ROWS, "user")], "malformed"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_replies(reply, status):
    score = sc.score(PUZZLE, reply)
    assert (score.status, score.passed, bool(score)) == (status, status == "correct", status == "correct")
    assert (score.message is None) == (score.board is not None) == (status != "malformed")
    assert str(score).startswith(f"{status}: ")
    assert status in score._repr_html_()
    copy = pickle.loads(pickle.dumps(score))
    assert (copy, str(copy)) == (score, str(score))
    batch = sc.score_many([PUZZLE, SMALL], [reply, SMALL_SOLUTION])
    assert (batch.status.tolist(), batch[0]) == ([status, "correct"], score)


def test_parts():
    score = sc.score(SMALL, "223434122.434..1")
    assert (score.blanks, score.filled, score.unfilled) == (10, 8, ["r4c2", "r4c3"])
    assert score.changed_givens == ["r1c1", "r3c2"]
    assert score.conflicts[0] == sc.Conflict(unit="row", index=1, digit=2, cells=["r1c1", "r1c2"])


def test_malformed_puzzle():
    assert sc.score("?", SMALL_SOLUTION).message.startswith("in the puzzle")
    assert sc.score_many([None], [SMALL_SOLUTION]).counts == {"malformed": 1}


def test_agrees_with_the_command():
    answers = mixed(400)
    puzzles = answers * (np.random.default_rng(0).random(answers.shape) < 0.4)
    answers[::7, 0] = 0
    records = from_command(
        ["puzzle,solution", *(f"{line(p)},{line(a)}" for p, a in zip(puzzles, answers, strict=True))]
    )
    statuses = [record["answer"]["status"] for record in records]
    assert len(set(statuses)) == 4
    for batch in (
        sc.score_many(puzzles, answers.astype(np.uint8)),
        sc.score_many(map(line, puzzles), answers),
        sc.score_many(puzzles + 1, answers + 1, tokens="hrm"),
    ):
        assert batch.status.tolist() == [score.status for score in batch] == statuses
        assert batch.passed.tolist() == [status == "correct" for status in statuses]


def test_boxes():
    puzzle, answer = "." * 36, line(grid(3, 2))
    for box, status in (None, "conflict"), ("3x2", "correct"), ("3x3", "malformed"):
        assert sc.score(puzzle, answer, box=box).status == status
        assert sc.score_many([puzzle], [answer], box=box).counts == {status: 1}


def test_no_reply_raises():
    rng = random.Random(0)
    pieces = [
        ROWS[:40],
        SMALL,
        SMALL_SOLUTION,
        "<answer>",
        "</answer>",
        "```",
        "\\boxed{",
        *"\n[]{}|,\0é\ud800",
    ]
    replies = ["".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(2000)]
    batch = sc.score_many([SMALL] * len(replies), replies)
    assert batch.status.tolist() == [score.status for score in batch]


def test_unequal_lengths():
    with pytest.raises(ValueError, match="2 puzzles but 1 answers"):
        sc.score_many([SMALL, SMALL], [SMALL])
