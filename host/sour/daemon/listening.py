"""Listens where only the owner's own programs can connect."""

import contextlib
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve, unix_serve
from websockets.http11 import Request, Response

from sour.model.address import Address, address_file
from sour.model.home import Home
from sour.version import __version__
from sour_schema.limits import MAX_MESSAGE_BYTES

_LONGEST_SOCKET_PATH = 100
Handler = Callable[[ServerConnection], Awaitable[None]]


@contextlib.asynccontextmanager
async def listening(
    home: Home, handler: Handler, *, on_loopback: bool = sys.platform == "win32"
) -> AsyncIterator[None]:
    address = Address(__version__, os.getpid(), token=secrets.token_hex(16))

    def check_token(connection: ServerConnection, request: Request) -> Response | None:
        given = "".join(request.headers.get_all("Authorization")).encode(errors="replace")
        if secrets.compare_digest(given, f"Bearer {address.token}".encode()):
            return None
        return connection.respond(HTTPStatus.FORBIDDEN, "")

    options: dict[str, Any] = {
        "origins": [None],  # Browsers always send one for a web page.
        "process_request": check_token,
        "compression": None,
        "ping_interval": None,
        "close_timeout": 0.1,
        # Past the protocol's limit, so that a message over it gets an answer and not a close.
        "max_size": 2 * MAX_MESSAGE_BYTES,
    }
    async with contextlib.AsyncExitStack() as stack:
        if on_loopback:
            server = await stack.enter_async_context(serve(handler, "127.0.0.1", 0, **options))
            address.port = next(iter(server.sockets)).getsockname()[1]
        else:
            path = home.run / "daemon.sock"
            if len(bytes(path)) > _LONGEST_SOCKET_PATH:
                path = Path(tempfile.mkdtemp(prefix="sour-", dir="/tmp")) / path.name
                stack.callback(shutil.rmtree, path.parent, ignore_errors=True)
            address.socket = str(path)
            await stack.enter_async_context(unix_serve(handler, address.socket, **options))
            stack.callback(path.unlink, missing_ok=True)
            path.chmod(0o600)
        # Written over in place, which needs no free space if an earlier daemon has run.
        with os.fdopen(os.open(address_file(home), os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(msgspec.json.encode(address))
            file.truncate()
        yield
