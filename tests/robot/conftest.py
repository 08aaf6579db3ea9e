"""Every test of the robot runs inside the fence."""

import pytest

from tests.robot.web import web  # noqa: F401


@pytest.fixture(autouse=True)
def fenced(web):  # noqa: F811
    pass
