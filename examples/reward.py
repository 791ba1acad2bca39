"""Rewards for a model's replies, with partial credit that cheating does not earn."""

from typing import Any

import sudoku_check as sc


def sudoku_reward(completions: list[Any], puzzle: list[str], **columns: Any) -> list[float]:
    """For `GRPOTrainer(reward_funcs=sudoku_reward)`, on a data set with a `puzzle` column.

    The other columns are passed on, since they may hold rules or a stored solution.
    """
    return sc.reward(completions, puzzle, partial=0.5, **columns)


PUZZLE = "1..4..1..1..4..1"
REPLIES = {
    "tagged": f"The puzzle is {PUZZLE}, so <answer>1234341221434321</answer>",
    "another solution": "```\n1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1\n```",
    "half done": "[[1, 2, 3, 4], [3, 4, 1, 2], [0, 1, 0, 0], [4, 0, 0, 1]]",
    "changes a given": "2134342112434312",
    "gives up": "I cannot solve this.",
}

if __name__ == "__main__":
    chats = [[{"role": "assistant", "content": reply}] for reply in REPLIES.values()]
    for name, reward in zip(REPLIES, sudoku_reward(chats, [PUZZLE] * len(chats)), strict=True):
        print(f"{reward:.2f} {name}")
    scores = sc.score_many(PUZZLE, chats)
    print(f"{scores.right.sum() / scores.blanks.sum():.2f} cell accuracy")
