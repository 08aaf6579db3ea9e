"""Gathers the pages that the classifier is scored on: python -m bench.labelled.gather DATA OUT.

`tuning.jsonl` and `test.jsonl` give each page's field, genre and acceptable topics. They are
model-labelled: one model read each page's title, headings and opening. `library.jsonl` lists
unlabelled pages to stand around them. No site of the test set is in the tuning set.

A line's `source` is `extraction`, the benchmark in DATA, or `kind:package=version`; its `path` is
the page's place there. A page whose address is unknown has a made-up one on a `.example` host.
This needs pip, npm and Debian 12's apt-get with `deb-src` entries. No package's code is run.
"""

import gzip
import json
import subprocess
import sys
import tarfile
import venv
from functools import cache
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

SETS = ("tuning", "test", "library")


def _download(folder: Path, *command: str) -> Path:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    (archive,) = folder.iterdir()
    return archive


def _untar(archive: Path) -> Path:
    with tarfile.open(archive) as tar:
        tar.extractall(archive.parent / "files", filter="data")
    (top,) = (archive.parent / "files").iterdir()
    return top


def _sdist(folder: Path, requirement: str) -> Path:
    """pip runs an sdist's build code unless it finds no build tools: then it stops, unpacked."""
    venv.create(folder / "bare")
    command = [sys.executable, "-m", "pip", "--python", str(folder / "bare"), "download"]
    options = ["--no-deps", "--no-binary=:all:", "--use-pep517", "--no-build-isolation"]
    pip = subprocess.run(
        [*command, *options, "--no-clean", requirement],
        cwd=folder,
        env=environ | {"TMPDIR": str(folder)},
        capture_output=True,
        text=True,
    )
    for metadata in folder.glob("pip-download-*/*/PKG-INFO"):
        return metadata.parent
    sys.exit(f"pip did not fetch {requirement}:\n{pip.stderr}")


@cache
def unpacked(source: str, scratch: Path) -> Path:
    kind, _, package = source.partition(":")
    folder = Path(mkdtemp(dir=scratch))
    if kind == "pypi":
        return _sdist(folder, package.replace("=", "=="))
    if kind == "npm":
        name = package.replace("=", "@")
        return _untar(_download(folder, "npm", "pack", "--ignore-scripts", "--silent", name))
    if kind == "debsrc":
        return _untar(_download(folder, "apt-get", "source", "--tar-only", "-d", package))
    archive = _download(folder, "apt-get", "download", package)
    subprocess.run(["dpkg-deb", "--extract", archive, folder], check=True)
    return folder


def read_page(source: str, path: str, data: Path, scratch: Path) -> bytes:
    if source == "extraction":
        return gzip.decompress((data / "extraction" / "html" / f"{path}.html.gz").read_bytes())
    return (unpacked(source, scratch) / path).read_bytes()


def main(data: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name in SETS:
            listed = Path(__file__).with_name(f"{name}.jsonl").read_bytes().splitlines()
            with gzip.open(out / f"{name}.cbl.gz", "wt", encoding="utf-8") as file:
                for row in map(json.loads, listed):
                    page = read_page(row["source"], row["path"], data, Path(scratch))
                    html = page.decode("utf-8", "replace")
                    print(json.dumps({"type": "page", "url": row["url"], "html": html}), file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
