"""Real libraries, daemons and relays, each in a folder of its own."""

import os
import subprocess

import pytest
from hypothesis import HealthCheck, settings

import sour
from bench.homes import shared_model
from sour.client.launch import stop_daemon
from sour.model.home import Home
from sour.model.settings import Settings, save_settings
from tests.support import SOUR, NativePort, Shelf

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    yield home
    stop_daemon(home)


@pytest.fixture
def shelf(home):
    shelf = Shelf(home)
    yield shelf
    shelf.library.close()


@pytest.fixture
def with_model(home):
    """Name it before `shelf` or `client`."""
    save_settings(home, Settings(model=str(shared_model())))


@pytest.fixture
def client(home):
    with sour.connect(home.root) as client:
        yield client


@pytest.fixture
def open_port(home):
    ports = []

    def open_port():
        ports.append(NativePort(home))
        return ports[-1]

    yield open_port
    for port in ports:
        port.close()


@pytest.fixture
def run(home):
    def run(*arguments, status=0):
        done = subprocess.run(
            [SOUR, *map(str, arguments)],
            env=os.environ | {"SOUR_HOME": str(home.root)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run
