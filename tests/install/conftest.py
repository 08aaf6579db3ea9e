"""A scratch user, who runs the real commands with a home folder and a PATH of their own."""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest

from sour.client.launch import stop_daemon
from sour.model.home import Home
from tests.support import SOUR


@dataclass
class User:
    folder: Path
    home: Home
    environ: dict[str, str]

    def sour(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        command = [SOUR, *arguments]
        done = subprocess.run(
            command, env=self.environ, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def refusal(self, *arguments: str | Path) -> str:
        (line,) = self.sour(*arguments, status=1).stderr.splitlines()
        return line

    def doctor(self, status: int = 0) -> dict[str, list[dict[str, Any]]]:
        """The checks, by their state."""
        checks = json.loads(self.sour("doctor", "--json", status=status).stdout)["checks"]
        return {s: [c for c in checks if c["state"] == s] for s in ("ok", "note", "broken")}

    def install_program(self, name: str, script: str = "") -> Path:
        path = self.folder / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def move_to(self, root: Path) -> None:
        self.home = Home(root)
        self.environ["SOUR_HOME"] = str(root)

    def manifests(self) -> set[str]:
        found = self.folder.rglob("org.sour.host.json")
        return {path.parent.relative_to(self.folder).as_posix() for path in found}


@pytest.fixture
def user(tmp_path: Path) -> Iterator[User]:
    if sys.platform != "linux":
        pytest.skip("Only on Linux can the machine's own browsers be hidden from a test.")
    folder = tmp_path / "user"
    folder.mkdir()
    hidden = ("XDG_", "HF_", "SOUR_", "PLAYWRIGHT_", "DISPLAY", "WAYLAND_DISPLAY")
    environ = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    environ |= {"HOME": str(folder), "PATH": str(folder / "bin"), "HF_HUB_OFFLINE": "1"}
    user = User(folder, Home(tmp_path / "library"), environ)
    user.move_to(user.home.root)
    yield user
    if user.home.run.is_dir():
        stop_daemon(user.home)
    shutil.rmtree(user.home.root / "profiles", ignore_errors=True)


@dataclass
class Hub:
    """A model hub on loopback, for the failures that the real one cannot be asked to have."""

    files: dict[str, bytes] = field(default_factory=dict)
    """By "owner/name/path"."""
    refused: set[str] = field(default_factory=set)
    downloads: list[str] = field(default_factory=list)
    headers: list[dict[str, str]] = field(default_factory=list)


@pytest.fixture
def hub(user: User) -> Iterator[Hub]:
    hub = Hub()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self) -> None:
            name = self.path[1:].replace("/resolve/main/", "/")
            content = hub.files.get(name, b"")
            hub.headers.append({key.lower(): value for key, value in self.headers.items()})
            if name not in hub.files:
                known = any(file.split("/")[:2] == name.split("/")[:2] for file in hub.files)
                self.send_response(404)
                self.send_header("X-Error-Code", "EntryNotFound" if known else "RepoNotFound")
            else:
                self.send_response(403 if name in hub.refused else 200)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET":
                hub.downloads.append(name)
                with suppress(ConnectionError):
                    self.wfile.write(content)

        do_GET = do_HEAD

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        del user.environ["HF_HUB_OFFLINE"]
        user.environ["HF_ENDPOINT"] = f"http://127.0.0.1:{server.server_port}"
        yield hub
        server.shutdown()
