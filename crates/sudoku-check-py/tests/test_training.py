"""Counts of cells, and rewards."""

import pickle
from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

import sudoku_check as sc
from boards import SMALL, SMALL_SOLUTION, grid, line, mixed

PUZZLE = "12.43.1.2.4.4..1"
HALF = "12343.1.2.4.42.1"


class Role(Enum):
    MODEL = "assistant"


@dataclass(slots=True)
class Message:
    role: object
    content: object


class Broken:
    @property
    def content(self):
        raise RuntimeError


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)])
def test_the_arrays_are_each_scores_counts(box):
    answers = mixed(120, *box)
    puzzles = answers * (np.random.default_rng(0).random(answers.shape) < 0.7)
    puzzles[1::4] = puzzles[::4]
    replies = [f"I get <answer>{line(answer)}</answer>" for answer in answers]
    replies[5], replies[6] = "No idea.", None
    for batch in (
        sc.score_many(puzzles, answers),
        sc.score_many(puzzles, answers + 1, answer_tokens="hrm"),
        sc.score_many([*map(line, puzzles[:-1]), "?"], replies),
        sc.score_many(pa.array(map(line, puzzles)), pa.array(replies)),
        sc.score_many(line(puzzles[3]), replies),
    ):
        for name in "blanks", "filled", "right":
            assert getattr(batch, name).tolist() == [getattr(score, name) for score in batch]
        assert 0 < batch.right.sum() < batch.filled.sum() < batch.blanks.sum()


def test_wrong_and_right():
    for answer, wrong, right in (HALF, ["r4c2"], 1), (SMALL_SOLUTION, [], 7), ("?", [], 0):
        for score in sc.score(PUZZLE, answer), pickle.loads(pickle.dumps(sc.score(PUZZLE, answer))):
            assert (score.wrong, score.right) == (wrong, right)
    unsolvable = sc.score(".23.4.......1...", ".2314.......1...")
    assert (unsolvable.filled, unsolvable.wrong, unsolvable.right) == (1, None, 0)
    assert "1 of the 2 digits filled in is wrong: r4c2=2" in str(sc.score(PUZZLE, HALF))


def test_arrays_of_an_empty_or_pickled_batch():
    assert sc.score_many(PUZZLE, []).right.shape == (0,)
    assert pickle.loads(pickle.dumps(sc.score_many(PUZZLE, [HALF]))).right.tolist() == [1]


def test_answer_tokens():
    puzzle = grid() * (np.arange(9) > 2)
    assert sc.score(puzzle, grid() - 1, answer_tokens="zero-based")
    assert sc.score(puzzle + 1, grid(), tokens="hrm", answer_tokens="digits")
    with pytest.raises(ValueError, match="answer_tokens"):
        sc.score(puzzle, grid(), answer_tokens="x")


@pytest.mark.parametrize(
    "form",
    [
        lambda text: text,
        lambda text: [{"role": "assistant", "content": text}],
        lambda text: [{"content": text}],
        lambda text: [{"role": "model", "content": [{"type": "image"}, {"type": "text", "text": text}]}],
        lambda text: [{"role": "assistant", "content": text}, {"role": "tool", "content": SMALL_SOLUTION}],
        lambda text: [{"type": "message", "role": "assistant", "content": text, "parsed": object()}],
        lambda text: [SimpleNamespace(role="user", content=SMALL_SOLUTION), Message(Role.MODEL, text)],
        lambda text: Message("assistant", [SimpleNamespace(image=b""), SimpleNamespace(text=text)]),
        lambda text: [SimpleNamespace(type="ai", content=text, text=len)],
    ],
)
def test_reward_as_a_trainer_calls_it(form):
    replies = [SMALL_SOLUTION, HALF, "1234341221434421", "2134342112434312", PUZZLE, "I give up."]
    completions = [form(f"<answer>{reply}</answer>") for reply in replies]
    columns = {"prompts": ["?"] * 6, "completion_ids": [[1]] * 6, "trainer_state": None, "box": [0] * 6}
    assert sc.reward(completions=completions, puzzle=[PUZZLE] * 6, **columns) == [1, 0, 0, 0, 0, 0]
    earned = sc.reward(completions, PUZZLE, partial=0.7)
    assert earned == pytest.approx([1, 0.1, 0.6, 0, 0, 0])
    assert {type(value) for value in earned} == {float}


def test_odd_replies_earn_nothing():
    replies = [
        None,
        7,
        [],
        [{}],
        {"role": "user", "content": SMALL_SOLUTION},
        [Message("user", SMALL_SOLUTION)],
        [Message("assistant", SMALL_SOLUTION), Message("assistant", None)],
        Broken(),
        [{"role": "assistant", "content": [None, {"text": 1}]}],
        f"<think>{SMALL_SOLUTION}",
        "<answer>" * 20_000,
        "[" * 100_000,
        "1" * 200_000,
    ]
    assert sc.reward(replies, SMALL, 0.5) == [0] * len(replies)


def test_reward_names_a_mistake():
    with pytest.raises(ValueError, match="partial"):
        sc.reward([HALF], PUZZLE, partial=2)
    with pytest.raises(ValueError, match=r"row 5000 .*no board"):
        sc.reward([SMALL_SOLUTION] * 5001, [PUZZLE] * 5000 + ["puzzle-17"])
    with pytest.raises(TypeError, match="`puzzle` or `initial_board`"):
        sc.reward([HALF], question=[PUZZLE])
