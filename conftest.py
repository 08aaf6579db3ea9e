"""How the two suites, `tests` and `e2e`, use the machine."""

import os
import sys
from pathlib import Path

# The tests start thousands of processes, and without bytecode each would compile SOUR anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# On Windows the tests read their own files in UTF-8 mode. SOUR's processes must do without it.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.pop("PYTHONUTF8", None)

MOST_WORKERS = 8


def pytest_xdist_auto_num_workers(config):
    """A worker takes whole files. With more workers than cores, their browsers starve."""
    files = {Path(argument.partition("::")[0]) for argument in config.args}
    if len(files) == 1 and files.pop().is_file():
        return 0
    return min(os.cpu_count() or 1, MOST_WORKERS)
