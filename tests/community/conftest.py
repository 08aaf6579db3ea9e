"""Every test here runs inside the fence, which lets it reach its own servers and nothing else."""

import pytest

from tests.robot.web import web

__all__ = ["web"]


@pytest.fixture(autouse=True)
def fenced(web):
    return web
