"""Times Meilisearch, started on loopback."""

import contextlib
import json
import socket
import subprocess
import tempfile
from http.client import HTTPConnection
from typing import Any

from bench.timing import latencies, seconds
from tests.support import until


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def time_meilisearch(program: str, task: dict[str, Any]) -> dict[str, Any]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        program,
        "--no-analytics",
        "--http-payload-size-limit",
        "10GB",
        "--http-addr",
        f"127.0.0.1:{port}",
    ]
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(
            subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
        )
        stack.callback(server.kill)
        until(lambda: _is_listening(port))
        http = HTTPConnection("127.0.0.1", port)

        def call(path: str, body: object = None) -> Any:
            data = None if body is None else json.dumps(body).encode()
            http.request(
                "POST" if data else "GET", path, data, {"Content-Type": "application/json"}
            )
            return json.load(http.getresponse())

        def index() -> None:
            pages = [page | {"id": number} for number, page in enumerate(task["pages"])]
            uid = call("/indexes/pages/documents?primaryKey=id", pages)["taskUid"]
            until(lambda: call(f"/tasks/{uid}")["status"] == "succeeded", seconds=1800)

        def search(query: str) -> object:
            shown = {"attributesToRetrieve": ["url", "title"], "attributesToCrop": ["text"]}
            return call(
                "/indexes/pages/search", {"q": query, "limit": 10, "cropLength": 35} | shown
            )

        return {"import": seconds(index), "search": latencies(search, task["queries"])}
