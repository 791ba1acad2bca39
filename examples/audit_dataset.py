"""Audits a data set of puzzles and solutions, and looks for test puzzles that leaked from training."""

import numpy as np

import sudoku_check as sc

# Make a data set as a careless generator would: shuffle one grid, then blank cells at random.
rng = np.random.default_rng(1)
grid = np.array([[(3 * row + row // 3 + column) % 9 for column in range(9)] for row in range(9)])
solutions = np.stack([rng.permutation(9)[grid] + 1 for _ in range(1000)]).astype(np.uint8)
puzzles = solutions * (rng.random(solutions.shape) < 0.55)
solutions[7, 0, 0] = solutions[7, 0, 1]
puzzles[950], solutions[950] = puzzles[3].T, solutions[3].T

checked = sc.check_many(puzzles, require="unique")
print("puzzles:", checked.counts)
print(checked[np.flatnonzero(~checked.passed)[0]])

scored = sc.score_many(puzzles, solutions)
print("wrong solutions in rows", np.flatnonzero(~scored.passed).tolist())

forms = sc.canonical_many(puzzles)
training = {form: row for row, form in enumerate(forms[:900]) if form is not None}
for row, form in enumerate(forms[900:], 900):
    if form in training:
        print(f"test row {row} is training row {training[form]} in disguise")
