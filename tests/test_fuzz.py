"""The fuzzer still runs."""

import subprocess
import sys
from pathlib import Path


def test_each_target_takes_its_simplest_case():
    command = [sys.executable, "-m", "fuzz", "frames", "queries", "readers", "imports", "urls"]
    done = subprocess.run(
        [*command, "--seconds", "0"], cwd=Path(__file__).parents[1], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.count(": 1 cases")) == (0, 5), done.stdout + done.stderr
