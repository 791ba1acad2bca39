import json
import pickle
import subprocess
from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest

import sudoku_check as sc
from boards import COMMAND, SMALL, SMALL_SOLUTION, from_command, grid, line, mixed

EVIDENCE = ["conflicts", "solution", "solutions", "redundant", "dead_end", "core", "suspects", "repairs"]
EVIDENCE += ["undetermined", "additions", "removals"]
UNSOLVABLE = ".23.4.......1..."


@pytest.mark.parametrize("require", ["valid", "solved", "solvable", "unique", "minimal"])
@pytest.mark.parametrize(
    "lines", [[*map(line, mixed(60))], [*map(line, mixed(60, 2, 2)), UNSOLVABLE]], ids=["9x9", "4x4"]
)
def test_evidence_is_the_commands(require, lines):
    # Among random 4x4 boards, a full one may happen to answer another.
    flags = "--explain", f"--require={require}", "--allow-unchecked"
    for text, record in zip(lines, from_command(lines, *flags), strict=True):
        report = sc.check(text, require=require)
        assert (report.status, report.passed, report.board) == (record["status"], record["pass"], text)
        assert bool(report) is report.passed
        for name in EVIDENCE:
            value = json.loads(json.dumps(getattr(report, name), default=asdict))
            assert value == record.get(name, [] if name in ("conflicts", "redundant") else None)


@pytest.mark.parametrize("board", ["11" + "." * 79, SMALL, UNSOLVABLE, "0" + "." * 253 + "FF"])
def test_prints_as_the_command_draws(board):
    done = subprocess.run([*COMMAND, "--require=unique", f"--board={board}"], capture_output=True)
    drawn = [row for row in done.stdout.decode().strip().splitlines() if "-->" not in row]
    assert str(sc.check(board, require="unique")).splitlines() == drawn


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (3, 3), (4, 4)])
@pytest.mark.parametrize(
    "form",
    [
        line,
        lambda board: line(board).encode(),
        lambda board: board,
        lambda board: board.ravel(),
        lambda board: board.astype(float),
        lambda board: board.tolist(),
        lambda board: list(board),
        lambda board: list(line(board)),
        lambda board: [line(row) for row in board],
        lambda board: [line(row).replace(".", " ") for row in board],
        lambda board: [" ".join(line(row)) for row in board],
        lambda board: [list(line(row)) for row in board],
        lambda board: [[int(cell) or "." for cell in row] for row in board],
        lambda board: [[str(cell or "") for cell in row] for row in board],
        lambda board: [[int(cell) or None for cell in row] for row in board],
        lambda board: [int(cell) or None for cell in board.ravel()],
        lambda board: np.ma.masked_equal(board, 0),
        lambda board: json.dumps(board.tolist()),
        lambda board: "\n".join(" ".join(line(row)) for row in board),
    ],
)
def test_forms_of_a_board(form, height, width):
    for board in mixed(6, height, width):
        assert sc.check(form(board)) == sc.check(line(board))
        assert sc.check(form(board)).board == line(board)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (None, "missing"),
        ("", "no board"),
        ("." * 80, "80 cells"),
        (f"{SMALL}\n{SMALL}", "2 boards"),
        ([SMALL, SMALL], "2 boards"),
        ({"a": 1}, "no board found"),
        ({"board": {1}}, "{1} is no text"),
        ({1}, "not set"),
        (7, "not int"),
        ([], "0 cells"),
        ([[0] * 9] * 8 + [[0] * 8], "row 9 has 8 cells"),
        ([[0] * 27] * 3, "shape (3, 27)"),
        (np.zeros((1, 81)), "shape (1, 81)"),
        (np.zeros((81, 10)), "shape (81, 10)"),
        (np.zeros((9, 9, 9)), "shape (9, 9, 9)"),
        (np.zeros((1, 9, 9)), "shape (1, 9, 9)"),
        (SimpleNamespace(content=SMALL), "not SimpleNamespace"),
        ([0] * 80 + [257], "257 at r9c9"),
        ([0] * 80 + [2**64 - 1], "at r9c9"),
        ([0] * 80 + [1.5], "1.5 at r9c9"),
        ([*range(1, 5)] * 3 + [1, 2, 3, np.nan], "nan at r4c4"),
        ({"board": SMALL, "check": len}, "function len> is no text"),
        ([0] * 80 + [True], "True at r9c9"),
        (["."] * 80 + ["10"], "10 at r9c9"),
        ([[0] * 9] * 8 + [None], "row 9 has 0 cells"),
    ],
)
def test_malformed(board, message):
    report = sc.check(board)
    assert (report.status, report.passed, bool(report), report.core) == ("malformed", False, False, None)
    assert message in report.message
    assert str(report) == f"malformed: {report.message}"


@pytest.mark.parametrize("cells", [[None] * 16, [None] * 14 + [1, 1], [0] * 15 + [None], ["1", None] * 8])
def test_none_is_the_commands_null(cells):
    rows = [cells[start : start + 4] for start in range(0, 16, 4)]
    (record,) = from_command([json.dumps(rows)])
    assert (sc.check(rows).status, sc.check(rows).message) == (record["status"], record.get("message"))
    assert sc.check_many([rows, None]).status.tolist() == [record["status"], "malformed"]


def test_an_answer_in_the_text_is_judged():
    assert sc.check(f"{SMALL},{SMALL_SOLUTION}").passed
    report = sc.check(f"{SMALL},1334341221434321")
    assert (report.status, report.answer.status, report.passed) == ("valid", "conflict", False)
    assert "in the answer" in str(report)
    assert repr(report).endswith(f"answer={report.answer!r})")


def test_keywords():
    assert sc.check(grid() + 1, tokens="hrm").board == line(grid())
    assert sc.check(grid() - 1, tokens="zero-based").board == line(grid())
    assert [sc.check(grid(3, 2), box=box).status for box in (None, "3x2", "3x3")] == [
        "conflict",
        "valid",
        "malformed",
    ]
    assert [sc.check(grid(3, 2), box=box).box for box in (None, "3x2", "3x3")] == ["2x3", "3x2", None]
    assert sc.check(SMALL, require="solvable", budget=10**30)
    report = sc.check("." * 81, require="unique", budget=0)
    assert (report.status, report.passed) == ("undecided", False)
    assert "budget" in report.message


@pytest.mark.parametrize("wrong", [{"require": "good"}, {"tokens": "x"}, {"box": "1x9"}, {"budget": -1}])
@pytest.mark.parametrize("function", [sc.check, sc.check_many])
def test_wrong_keyword_is_named(function, wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        function([], **wrong)


@pytest.mark.parametrize(
    ("function", "wrong"),
    [
        (sc.check, {"box": (3, 3)}),
        (sc.check, {"budget": 1e6}),
        (sc.check, {"require": None}),
        (sc.canonical, {"tokens": 0}),
        (sc.check_many, {"threads": 2.0}),
        (sc.count_solutions, {"limit": "2"}),
        (sc.read, {"input": 1}),
        (sc.read, {"symbols": list("ABCD")}),
        (sc.read, {"answer_column": 2.0}),
    ],
)
def test_keyword_of_a_wrong_type_is_named(function, wrong):
    with pytest.raises(TypeError, match=f"^{next(iter(wrong))} must be"):
        function([] if function is sc.check_many else SMALL, **wrong)


def test_a_list_that_holds_itself():
    endless = []
    endless.append(endless)
    assert sc.check(endless).message.startswith("shape (1, 1, ")
    row = {"board": SMALL}
    row["again"] = [row, row]
    assert "holds itself" in sc.check(row).message


def test_pickles_with_its_lazy_evidence():
    for board, box in (UNSOLVABLE, None), (grid(2, 3), "3x2"), (None, None):
        report = sc.check(board, require="unique", box=box)
        copy = pickle.loads(pickle.dumps(report))
        assert (copy, copy.core, str(copy), repr(copy)) == (report, report.core, str(report), repr(report))


def test_fields_are_plain_data():
    fields = json.loads(json.dumps(asdict(sc.check(f"{SMALL},1334341221434321"))))
    assert (fields["status"], fields["answer"]["conflicts"][0]["cells"]) == ("valid", ["r1c2", "r1c3"])
    assert not [name for name in (*fields, *fields["answer"]) if name.startswith("_")]


def test_notebook_marks_cells_and_escapes_text():
    html = sc.check("11" + "." * 79)._repr_html_()
    assert (html.count("<svg"), html.count('<text class="sc-fault"')) == (1, 2)
    html = sc.check([b"<i>" * 2] + [0] * 80)._repr_html_()
    assert "<i>" not in html
    assert "&lt;i&gt;" in html


def test_count_solutions():
    assert [sc.count_solutions("." * 16, limit=limit) for limit in (5, 10_000)] == [5, 288]
    assert sc.count_solutions(UNSOLVABLE, limit=2) == 0
    with pytest.raises(RuntimeError, match="budget"):
        sc.count_solutions("." * 81, limit=10**9, budget=100)
    with pytest.raises(ValueError, match="malformed"):
        sc.count_solutions("?", limit=2)


def test_canonical():
    first, second = mixed(2)
    assert sc.canonical(first) == sc.canonical(line(first.T[::-1])) != sc.canonical(second)
    with pytest.raises(ValueError, match="16x16"):
        sc.canonical(grid(4, 4))
    with pytest.raises(ValueError, match="malformed"):
        sc.canonical(None)
