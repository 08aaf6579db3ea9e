"""More libraries than one."""

import pytest

from tests.formats.samples import new_shelf


@pytest.fixture
def other_shelf(tmp_path):
    with new_shelf(tmp_path / "other") as shelf:
        yield shelf
