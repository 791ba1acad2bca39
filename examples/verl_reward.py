"""A reward for verl, for replies that are boards or moves such as `r1c2: 2`.

Train with `custom_reward_function.path=examples/verl_reward.py`. Each row's `reward_model.ground_truth` is
its puzzle: the cells, or JSON that has its rules and its `solution` too.
"""

import sudoku_check as sc


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: object = None,
    partial: float = 0.5,
    **others: object,
) -> dict[str, float]:
    """verl trains on `score` and logs the rest. It passes every argument by name, and may pass more.

    `partial` can be set under `custom_reward_function.reward_kwargs`.
    """
    [reward] = sc.reward([solution_str], ground_truth, partial)
    return {"score": reward, "acc": float(sc.score(ground_truth, solution_str).passed)}


PUZZLE = "12.43.1.2.4.4..1"
REPLIES = {
    "a board": "<answer>1234341221434321</answer>",
    "every move": "r1c3: 3, r2c2: 4, r2c4: 2, r3c2: 1, r3c4: 3, r4c2: 3, r4c3: 2",
    "two moves": "<answer>R1C3=3 R2C2=4</answer>",
    "two moves, padded": "r1c3=3 r2c2=4 r1c3=3 r1c3=3 r1c1=1 r1c2=2",
    "every digit in one cell": "r1c3=1 r1c3=2 r1c3=3 r1c3=4",
}

if __name__ == "__main__":
    for name, reply in REPLIES.items():
        result = compute_score(data_source="sudoku", solution_str=reply, ground_truth=PUZZLE, extra_info={})
        print(f"{result['score']:.2f} {result['acc']:.0f} {name}")
