"""Pickles that earlier releases wrote. Never write these files again."""

import pickle
from pathlib import Path

import pytest

import sudoku_check as sc
from boards import SMALL

pytestmark = pytest.mark.filterwarnings("error")


def stored(name):
    return pickle.loads((Path(__file__).parent / "stored" / name).read_bytes())


def test_version_1():
    found = stored("0.1.0.pickle")
    unsolvable = sc.check(".23.4.......1...", require="unique")
    for name, fresh in {
        "conflict": sc.check("11" + "." * 14),
        "unsolvable": unsolvable,
        "unsolvable, explained": unsolvable,
        "malformed": sc.check(None),
        "turned": sc.check("142536253614361425415263526341634152", box="3x2"),
        "with an answer": sc.check(f"{SMALL},1334341221434321"),
        "score": sc.score(SMALL, "12343412.1..4..1"),
        "malformed score": sc.score(SMALL, "?"),
        "score of no puzzle": sc.score(None, SMALL),
    }.items():
        assert (found[name], found[name].passed, str(found[name])) == (fresh, fresh.passed, str(fresh)), name
    assert found["unsolvable"].core == unsolvable.core
    assert found["wrong score"].wrong == ["r1c3"]
    assert str(found["undecided"]).startswith("undecided: the search ran out of budget")
    assert "0 appears twice" in str(found["hexadecimal"])
    for batch, expected in (
        ("results", ["ambiguous", "unsolvable", "malformed"]),
        ("scores", ["correct", "incomplete"]),
    ):
        assert found[batch].status.tolist() == [verdict.status for verdict in found[batch]] == expected


def sentences(text):
    return {line for line in text.splitlines() if line.startswith("  = ") or not line.startswith(" ")}


@pytest.mark.parametrize("name", list(stored("version-2.pickle")))
def test_version_2(name):
    """Each object is stored with the values that some expressions had for it."""
    it, values = stored("version-2.pickle")[name]
    for copy in it, pickle.loads(pickle.dumps(it)):
        found = {expression: eval(expression, {"it": copy, "sc": sc}) for expression in values}
        if "str(it)" in values:
            # There may be more evidence now, and other drawings.
            assert sentences(found["str(it)"]) >= sentences(values["str(it)"])
            found["str(it)"] = values["str(it)"]
        assert found == values
