"""The generated descriptions of the messages match their source."""

from pathlib import Path

import pytest

from sour_schema.generate import generated_files


@pytest.mark.parametrize("path", generated_files())
def test_generated_files_have_not_drifted(path):
    committed = (Path(__file__).parents[1] / path).read_text("utf-8")
    assert committed == generated_files()[path], "run python -m sour_schema.generate"
