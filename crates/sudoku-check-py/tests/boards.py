"""Boards for the tests, and the command to compare with."""

import json
import subprocess
import sys

import numpy as np

COMMAND = [sys.executable, "-m", "sudoku_check"]

SMALL = "1..4..1..1..4..1"
SMALL_SOLUTION = "1234341221434321"


def grid(height=3, width=3):
    """A solved board."""
    side = height * width
    return np.array([[(width * r + r // height + c) % side + 1 for c in range(side)] for r in range(side)])


def mixed(count, height=3, width=3):
    """Boards from sparse to full, half of them with one cell overwritten."""
    rng, side = np.random.default_rng(count), height * width
    boards = np.stack([rng.permutation(side)[grid(height, width) - 1] + 1 for _ in range(count)])
    boards *= rng.random(boards.shape) < rng.uniform(0.3, 1.1, (count, 1, 1))
    for board in boards[::2]:
        board[rng.integers(side), rng.integers(side)] = rng.integers(side) + 1
    return boards


def line(board):
    return "".join(".123456789ABCDEFGHIJKLMNOP"[value] for value in np.ravel(board))


def from_command(lines, *flags, exits=(0, 1)):
    """The command's JSON record for each line."""
    arguments = [*COMMAND, "--format=json", "--show=all", *flags]
    done = subprocess.run(arguments, input="\n".join(lines), capture_output=True, text=True)
    assert done.returncode in exits, done.stderr
    return [json.loads(record) for record in done.stdout.splitlines()[:-1]]
