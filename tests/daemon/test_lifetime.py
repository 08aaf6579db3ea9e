"""How the daemon starts, stops and keeps others out."""

import asyncio
import contextlib
import os
import socket
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import msgspec
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

import sour
from sour.client.launch import is_running
from sour.client.link import Link
from sour.daemon.listening import listening
from sour.model.address import Address, address_file, lock_file, read_address
from sour.model.logs import log_failure
from sour_schema import requests
from tests.support import article, posix_only, until, visit


def daemon_pid(home):
    with sour.connect(home) as client:
        return client.status().pid


def test_clients_that_start_at_once_share_one_daemon(home):
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(daemon_pid, [home.root] * 6))) == 1


def test_it_exits_when_idle_but_not_while_a_client_is_connected(home, monkeypatch):
    monkeypatch.setenv("SOUR_IDLE_SECONDS", "1")
    with sour.connect(home.root) as client:
        daemon = psutil.Process(client.status().pid)
        with pytest.raises(psutil.TimeoutExpired):
            daemon.wait(1.5)
    until(lambda: not is_running(home))


def test_a_newer_client_replaces_it(home):
    old = daemon_pid(home.root)
    address = msgspec.structs.replace(read_address(home), version="0.0.1")
    address_file(home).write_bytes(msgspec.json.encode(address))
    assert daemon_pid(home.root) != old
    until(lambda: not psutil.pid_exists(old))


def test_a_client_outlives_a_killed_daemon(home, client):
    psutil.Process(client.status().pid).kill()
    until(lambda: not is_running(home))
    assert client.search("otters") == []


def test_the_port_of_a_daemon_that_has_gone_is_not_called(home):
    with socket.create_server(("127.0.0.1", 0)) as successor:
        left_behind = Address(sour.__version__, pid=0, port=successor.getsockname()[1])
        address_file(home).write_bytes(msgspec.json.encode(left_behind))
        assert daemon_pid(home.root) == read_address(home).pid
        successor.setblocking(False)
        with pytest.raises(BlockingIOError):
            successor.accept()


def test_a_client_on_loopback_outlives_a_stopped_daemon(home):
    async def scenario():
        with filelock.FileLock(lock_file(home)):
            async with listening(home, lambda link: link.wait_closed(), on_loopback=True):
                return await asyncio.to_thread(sour.connect, home.root)

    with ThreadPoolExecutor() as pool, pool.submit(asyncio.run, scenario()).result() as client:
        assert client.search("otters") == []


@posix_only
def test_a_home_with_a_very_long_path_works(tmp_path):
    with sour.connect(tmp_path / ("ü" * 100) / "a b") as client:
        assert client.status().pages == 0
        client.stop()


@posix_only
def test_files_are_the_owners_alone_and_no_port_is_open(home, client):
    client.call(requests.Capture("https://a.example/", visit(), article("Otters", "They float.")))
    until(lambda: client.search("otters"))
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in [home.root, *home.root.rglob("*")]}
    assert len(modes) > 15 and not {path for path, mode in modes.items() if mode & 0o077}
    assert psutil.Process(client.status().pid).net_connections("inet") == []


@posix_only
def test_the_model_opens_no_connection_and_writes_nothing_outside_the_home(
    with_model, home, tmp_path, monkeypatch
):
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    (tmp_path / "user").mkdir()
    with sour.connect(home.root) as client:
        client.search("otters")
        assert client.status().model
        assert psutil.Process(client.status().pid).net_connections("inet") == []
        client.stop()
    assert list((tmp_path / "user").iterdir()) == []


def test_a_logged_failure_quotes_nothing(caplog):
    try:
        raise ValueError("https://secret.example/")
    except ValueError as error:
        log_failure("a request", error)
    assert "ValueError" in caplog.text and "secret" not in caplog.text


def test_a_link_carries_messages_of_every_length_both_ways(home):
    async def echo(connection):
        async for message in connection:
            await connection.send(message)

    def exchange():
        link = Link(read_address(home))
        for length in (0, 1, 125, 126, 127, 65_535, 65_536, 3_000_000):
            link.send(message := os.urandom(length))
            assert link.receive() == message
        return link

    async def scenario():
        async with listening(home, echo):
            link = await asyncio.to_thread(exchange)
        with pytest.raises(OSError, match="closed"):
            link.receive()
        link.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, scenario()).result()


def test_on_loopback_it_needs_the_token_and_refuses_any_origin(home):
    async def greet(connection):
        await connection.send(b"welcome")

    async def scenario():
        async with listening(home, greet, on_loopback=True):
            address = read_address(home)
            uri, token = (
                f"ws://127.0.0.1:{address.port}/",
                {"Authorization": f"Bearer {address.token}"},
            )
            for options in ({}, {"additional_headers": token, "origin": "https://a.example"}):
                with pytest.raises(InvalidStatus, match="403"):
                    await connect(uri, proxy=None, **options)
            link = await asyncio.to_thread(Link, address)
            assert await asyncio.to_thread(link.receive) == b"welcome"
            link.close()

    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop.
        pool.submit(asyncio.run, scenario()).result()


@pytest.mark.skipif(sys.platform != "linux", reason="It counts each thread's turns in /proc.")
def test_a_quiet_daemon_stops_waking_and_still_answers(client):
    client.call(requests.Capture("https://a.example/", visit(), article("Otters", "They float.")))
    until(lambda: client.search("otters"))
    threads = Path(f"/proc/{client.status().pid}/task")

    def sleeps_for_a_second():
        with contextlib.suppress(OSError):  # A thread has ended.
            before = [path.read_text() for path in threads.glob("*/schedstat")]
            time.sleep(1.1)
            return before and before == [path.read_text() for path in threads.glob("*/schedstat")]

    until(sleeps_for_a_second, seconds=30)
    client.status()
    time.sleep(7)  # It lets go again, of an index that is closed already.
    until(sleeps_for_a_second, seconds=30)
    assert client.search("otters")
    client.call(requests.Capture("https://b.example/", visit(), article("Kelp", "It sways.")))
    until(lambda: client.search("kelp"))
