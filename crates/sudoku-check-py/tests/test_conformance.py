"""The cases that every front end must pass. CONTRIBUTING.md describes their file."""

import json
from contextlib import nullcontext
from pathlib import Path

import pytest

import sudoku_check as sc

CASES = json.loads((Path(__file__).parents[2] / "sudoku-check-report/conformance.json").read_text())


def as_json(evidence):
    return {key: value for key, value in vars(evidence).items() if value is not None}


def assert_agrees(expected, verdict):
    for key, value in expected.items():
        found = getattr(verdict, key)
        if isinstance(value, dict) and key != "extra":
            assert_agrees(value, found)
        elif key == "message" and value is True:
            assert isinstance(found, str)
        elif value is None:
            # Where JSON has no key, an attribute is `None` or an empty list.
            assert found in (None, []), key
        else:
            assert json.loads(json.dumps(found, default=as_json)) == value, key


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    text, record = case["input"], dict(case["record"])
    options = {flag.replace("-", "_"): value for flag, value in case["options"].items()}
    if limit := options.pop("count", None):
        assert sc.count_solutions(text, limit=limit, **options) == record.pop("count")
    if "reply" in case:
        one, many = sc.score(text, case["reply"], **options), sc.score_many(text, [case["reply"]], **options)
        with pytest.warns(match="ran out of budget") if "wrong" in one.omitted else nullcontext():
            assert [many.blanks[0], many.filled[0], many.right[0]] == [one.blanks, one.filled, one.right]
    else:
        one, many = sc.check(text, **options), sc.check_many([text], **options)
    assert_agrees(record, one)
    assert (many.status[0], many.passed[0]) == (record["status"], record["passed"])
