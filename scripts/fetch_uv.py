"""Takes the uv program out of its wheel on PyPI: `python fetch_uv.py DESTINATION`.

Debian's Python has neither pip nor ensurepip, so this uses the standard library alone.
"""

import hashlib
import io
import os
import platform
import re
import sys
import zipfile
from html import unescape
from pathlib import Path
from urllib.parse import urldefrag, urljoin
from urllib.request import urlopen

INDEX = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple")
SECONDS = 180


def wheel_pattern() -> str:
    """The wheel of the locked version for this machine."""
    lock = (Path(__file__).parents[1] / "requirements.lock").read_text("utf-8")
    (version,) = re.findall(r"^uv==(\S+)", lock, re.MULTILINE)
    if sys.platform == "darwin":
        system = "macosx"
    else:
        system = "manylinux" if platform.libc_ver()[0] == "glibc" else "musllinux"
    return rf"/uv-{re.escape(version)}-[^/]*{system}[\d_]*_{platform.machine()}\b[^/]*\.whl#sha256="


def fetch_wheel() -> bytes:
    with urlopen(f"{INDEX.rstrip('/')}/uv/", timeout=SECONDS) as page:
        links = re.findall(r'href="([^"]+)"', page.read().decode())
        addresses = [urljoin(page.url, unescape(link)) for link in links]
    pattern = re.compile(wheel_pattern())
    address = next(filter(pattern.search, addresses), None)
    if address is None:
        sys.exit(f"There is no uv wheel for {platform.platform()}.")
    url, fragment = urldefrag(address)
    with urlopen(url, timeout=SECONDS) as response:
        wheel: bytes = response.read()
    if fragment != f"sha256={hashlib.sha256(wheel).hexdigest()}":
        sys.exit("The uv wheel does not match its checksum.")
    return wheel


def main(destination: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(fetch_wheel())) as wheel:
        (program,) = (name for name in wheel.namelist() if name.endswith("/scripts/uv"))
        destination.parent.mkdir(parents=True, exist_ok=True)
        draft = destination.with_suffix(".new")
        draft.write_bytes(wheel.read(program))
    draft.chmod(0o755)
    draft.replace(destination)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"Cannot download uv ({error}).")
