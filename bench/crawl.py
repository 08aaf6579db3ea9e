"""Times `sour crawl` on manuals served on loopback, against `wget -r` and then `recollindex`.

    python -m bench.crawl [--model] FIRST_PAGE...

SOUR's time runs from the command, with no daemon yet, until its pages can be searched.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from bench.homes import shared_model
from sour.client.launch import stop_daemon
from sour.model.address import read_address
from sour.model.home import Home
from sour.model.settings import Settings, save_settings

SOUR = Path(sys.executable).with_name("sour")
_SERVER = """
import functools, http.server as h, sys
class Handler(h.SimpleHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
server = h.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=sys.argv[1]))
print(server.server_port, flush=True)
server.serve_forever()
"""


@contextlib.contextmanager
def served(page: Path) -> Iterator[str]:
    command = [sys.executable, "-c", _SERVER, page.parent]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            port = int(server.stdout.readline())
            if fence := os.environ.get("SOUR_TEST_FENCE"):
                Path(fence, str(port)).touch()
            yield f"http://127.0.0.1:{port}/{page.name}"
        finally:
            server.terminate()


def timed(*command: object, **options: object) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run([*map(str, command)], capture_output=True, check=False, **options)
    return time.perf_counter() - start, done.stdout


def peers(url: str, scratch: Path) -> tuple[float, float, int]:
    """wget follows only links on the same host, and no redirect."""
    mirror, config = scratch / "mirror", scratch / "recoll"
    config.mkdir()
    (config / "recoll.conf").write_text(f"topdirs = {mirror}\nnoaspell = 1\n")
    options = "-q", "-r", "-l", "inf", "-np", "--no-proxy", "--max-redirect=0"
    fetching, _ = timed("wget", *options, "-P", mirror, url)
    indexing, _ = timed("recollindex", "-c", config)
    _, found = timed("recollq", "-c", config, "-b", "-n", "100000", "mime:text/html")
    return fetching, indexing, len(found.splitlines())


def own(url: str, scratch: Path, with_model: bool) -> tuple[float, int, str]:
    home = Home(scratch / "home")
    home.create()
    save_settings(home, Settings(model=str(shared_model()) if with_model else None))
    environment = os.environ | {"SOUR_HOME": str(home.root)}
    try:
        seconds, said = timed(SOUR, "crawl", url, "--delay", 0, "--json", env=environment)
        used = psutil.Process(read_address(home).pid).cpu_times()
    finally:
        stop_daemon(home)
    workers, daemon = used.children_user + used.children_system, used.user + used.system
    profile = f"processor: {workers:.1f} s parsing, {daemon:.1f} s in the daemon"
    return seconds, json.loads(said)["added"], profile


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("--model", action="store_true", help="Embed the pages too.")
    arguments = parser.parse_args()
    for page in arguments.pages:
        with tempfile.TemporaryDirectory() as scratch, served(page) as url:
            fetching, indexing, files = peers(url, Path(scratch))
            seconds, pages, profile = own(url, Path(scratch), arguments.model)
        print(
            f"{page}\n  wget {fetching:.1f} s + recollindex {indexing:.1f} s, {files} pages\n"
            f"  sour {seconds:.1f} s, {pages} pages ({profile})\n"
            f"  ratio {seconds / (fetching + indexing):.2f}, load {os.getloadavg()[0]:.1f}"
        )


if __name__ == "__main__":
    main()
