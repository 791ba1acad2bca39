"""Times the uniqueness of samurai against OR-Tools' CP-SAT, both on one thread and in CPU time.

It needs `pip install ortools` and a release build. The two must agree on every status.
"""

import argparse
import json
import random
import resource
import subprocess
import time
from importlib import import_module
from pathlib import Path

COMMAND = Path(__file__).parents[1] / "target/release/sudoku-check"
SIDE = 21
CORNERS = (0, 0), (0, 12), (6, 6), (12, 0), (12, 12)
# The command gets each puzzle under this many renamings of its digits, so that its start-up does not count.
COPIES = 300


def houses() -> list[list[int]]:
    """The cells of each row, column and box, once each."""
    found = set()
    for top, left in CORNERS:
        for i in range(9):
            found.add(tuple((top + i) * SIDE + left + j for j in range(9)))
            found.add(tuple((top + j) * SIDE + left + i for j in range(9)))
            corner = (top + i // 3 * 3) * SIDE + left + i % 3 * 3
            found.add(tuple(corner + j // 3 * SIDE + j % 3 for j in range(9)))
    return sorted(map(list, found))


HOUSES = houses()
CELLS = sorted({cell for house in HOUSES for cell in house})


def records(boards: list[str], requirement: str = "unique") -> list[dict[str, str]]:
    options = ["--require", requirement, "--format", "json", "--show", "all", "--threads", "1"]
    lines = "".join(json.dumps({"board": board, "rules": ["samurai"]}) + "\n" for board in boards)
    done = subprocess.run([COMMAND, *options, "-"], input=lines, capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()[:-1]]


def written(board: str, cell: int, symbol: str) -> str:
    return board[:cell] + symbol + board[cell + 1 :]


def minimal_puzzle(rng: random.Random) -> str:
    board = "".join("." if cell in CELLS else "#" for cell in range(SIDE * SIDE))
    for cell in rng.sample(CELLS, 60):
        fuller = written(board, cell, str(rng.randint(1, 9)))
        board = fuller if records([fuller], "solvable")[0]["pass"] else board
    board = records([board], "solvable")[0]["solution"]
    for cell in rng.sample(CELLS, len(CELLS)):
        thinner = written(board, cell, ".")
        board = thinner if records([thinner])[0]["pass"] else board
    return board


def ours(board: str) -> tuple[str, float]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    rng = random.Random(0)
    names = (str.maketrans("123456789", "".join(rng.sample("123456789", 9))) for _ in range(COPIES))
    lines = "".join(board.translate(renaming) + "\n" for renaming in names)
    options = ["--require", "unique", "--show", "none", "--threads", "1"]
    status, start = records([board])[0]["status"], spent()
    subprocess.run([COMMAND, *options, "-"], input=lines, capture_output=True, text=True, check=False)
    return status, (spent() - start) / COPIES


def peers(board: str) -> tuple[str, float]:
    """One integer a cell and one AllDifferent a house. Only the search is timed, up to a second solution."""
    cp_model = import_module("ortools.sat.python.cp_model")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    bounds = {cell: (1, 9) if board[cell] == "." else (int(board[cell]),) * 2 for cell in CELLS}
    digits = {cell: model.new_int_var(*bounds[cell], "") for cell in CELLS}
    for house in HOUSES:
        model.add_all_different(digits[cell] for cell in house)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True

    class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[name-defined, misc]
        count = 0

        def on_solution_callback(self) -> None:
            self.count += 1
            if self.count == 2:
                self.stop_search()

    counter, start = Counter(), time.process_time()
    solver.solve(model, counter)
    return ["unsolvable", "unique", "ambiguous"][counter.count], time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="?", type=Path, help="lines of 441 cells, or else random puzzles")
    path = parser.parse_args().puzzles
    rng = random.Random(0)
    boards = path.read_text().split() if path else [minimal_puzzle(rng) for _ in range(20)]
    peers(boards[0])
    times = []
    for board in boards:
        (status, own), (expected, other) = ours(board), peers(board)
        if status != expected:
            raise SystemExit(f"CP-SAT calls this {expected}, and the command {status}: {board}")
        times.append((own, other))
    own, other = (1e3 * sum(column) / len(boards) for column in zip(*times, strict=True))
    least = min(other / own for own, other in times)
    print("| Puzzles | Milliseconds each | CP-SAT | x CP-SAT | On the worst puzzle |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    print(f"| {len(boards)} | {own:.2f} | {other:.1f} | {other / own:.0f} | {least:.0f} |")


if __name__ == "__main__":
    main()
