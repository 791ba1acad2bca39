"""The command, Ctrl-C and forks. Each runs in a process of its own."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from boards import COMMAND, SMALL

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# Only a hang reaches it.
TIMEOUT = 60


def python(script):
    return [sys.executable, "-c", f"import numpy as np, sudoku_check as sc\n{script}"]


@pytest.mark.parametrize(
    ("arguments", "status"), [([SMALL], 0), (["11" + "." * 14], 1), ([SMALL, "--no"], 2)]
)
def test_installed_command(arguments, status):
    script = Path(sys.executable).with_name("sudoku-check")
    assert subprocess.run([script, "--board", *arguments], capture_output=True).returncode == status


def test_single_checks_need_no_numpy():
    script = f"import sys, sudoku_check as sc; assert sc.check('{SMALL}') and 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@posix_only
def test_ctrl_c_ends_the_command():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(COMMAND, **pipes) as process:
        # More than a pipe holds, so the command has started to read.
        process.stdin.write(f"{SMALL}\n".encode() * 100_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT) == -signal.SIGINT


@posix_only
@pytest.mark.parametrize(
    "endless",
    [
        "sc.check_many(np.broadcast_to(np.uint8(0), (10**8, 81)), require='unique', threads=1)",
        "sc.check_many(np.broadcast_to(np.uint8(0), (10**8, 81)), require='unique', threads=2)",
        "sc.check_many(np.broadcast_to(np.uint8(0), (10**6, 625)), require='unique', threads=1)",
        "sc.count_solutions('.' * 81, limit=10**18, budget=10**18)",
    ],
)
def test_ctrl_c_stops_a_search(endless):
    # The timer's thread runs only if the search releases the GIL.
    script = f"""
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
sc.check_many([])
try:
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    {endless}
except KeyboardInterrupt:
    print(sc.check('{SMALL}').status)
"""
    assert subprocess.check_output(python(script), timeout=TIMEOUT) == b"valid\n"


@posix_only
def test_works_after_a_fork():
    script = """
import multiprocessing
def count(_):
    return sc.check_many(np.zeros((50_000, 81), np.uint8), threads=2).counts
first = count(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(count, range(4)) == [first] * 4 == [{"valid": 50_000}] * 4
"""
    subprocess.run(python(script), check=True, timeout=TIMEOUT)


def test_polars_and_pandas_need_no_pyarrow():
    script = f"""
import sys
sys.modules["pyarrow"] = None
import pandas as pd, polars as pl
texts = ["{SMALL}", None]
for column in pl.Series(texts), pd.Series(texts, [1, 0], "string"), pl.Series([[0] * 16, None]):
    batch = sc.check_many(column)
    assert batch.status.tolist() == [report.status for report in batch] == ["valid", "malformed"]
"""
    subprocess.run(python(script), check=True)
