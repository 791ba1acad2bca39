"""A reward function for a model's replies, with partial credit that cheating does not earn."""

import sudoku_check as sc


def reward(puzzle: str, reply: str) -> float:
    """1 for any solution. Otherwise up to 0.5, for blanks filled less cells in conflict."""
    score = sc.score(puzzle, reply)
    if score.passed:
        return 1.0
    if score.status in ("malformed", "changed-given"):
        return 0.0
    clashing = {cell for conflict in score.conflicts for cell in conflict.cells}
    return 0.5 * max(score.filled - len(clashing), 0) / max(score.blanks, 1)


PUZZLE = "1..4..1..1..4..1"
REPLIES = {
    "tagged": f"The puzzle is {PUZZLE}, so <answer>1234341221434321</answer>",
    "another solution": "```\n1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1\n```",
    "half done": "[[1, 2, 3, 4], [3, 4, 1, 2], [0, 1, 0, 0], [4, 0, 0, 1]]",
    "changes a given": "2134342112434312",
    "gives up": "I cannot solve this.",
}

if __name__ == "__main__":
    for name, reply in REPLIES.items():
        print(f"{reward(PUZZLE, reply):.2f} {name}")
