"""Runs the examples, and every Python block of the documentation."""

import doctest
import os
import re
import runpy
from pathlib import Path

import pytest

import sudoku_check as sc

# `.ci/released` points this at the last release's docs and examples.
ROOT = Path(os.environ.get("RELEASED") or Path(__file__).parents[3])


def blocks(page):
    return re.findall(r"^```(?:python|pycon)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages():
    """Blocks that use Spark are a test of their own, so that the others run without it."""
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]:
        for needs_spark in False, True:
            if found := [block for block in blocks(page) if ("spark" in block) == needs_spark]:
                yield pytest.param(found, needs_spark, id=page.name + "-spark" * needs_spark)


@pytest.mark.parametrize(("found", "needs_spark"), list(pages()))
def test_page(found, needs_spark, request, tmp_path, monkeypatch):
    names = {"sc": sc, "spark": request.getfixturevalue("spark")} if needs_spark else {}
    monkeypatch.chdir(tmp_path)
    for block in found:
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, request.node.name, None, 0)
            assert not doctest.DocTestRunner(verbose=False).run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(block, names)


def test_docstring():
    assert doctest.testmod(sc, verbose=False) == (0, 2)


def output_of(example, capsys):
    if "RELEASED" in os.environ and not (ROOT / "examples" / example).exists():
        pytest.skip("the last release had no such example")
    runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
    return capsys.readouterr().out


def test_audit_example(capsys):
    output = output_of("audit_dataset.py", capsys)
    assert "ambiguous: there are several solutions" in output
    assert output.endswith("wrong solutions in rows [7]\ntest row 950 is training row 3 in disguise\n")


def test_reward_example(capsys):
    rewards = [float(row.split()[0]) for row in output_of("reward.py", capsys).splitlines()]
    assert rewards == [1, 1, 0.25, 0, 0, 0.62]


def test_verl_example(capsys):
    rows = [row.split()[:2] for row in output_of("verl_reward.py", capsys).splitlines()]
    assert rows == [["1.00", "1"], ["1.00", "1"], ["0.14", "0"], ["0.14", "0"], ["0.00", "0"]]
