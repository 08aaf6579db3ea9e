"""Makes a large library to time: python -m bench.large COUNT OUT_DIR PAGES.cbl.gz... [--home].

It writes `large.search.jsonl` and, for `bench.speed`, `large.cbl.gz` with each page as HTML. With
`--home` it makes the library itself instead, in `home/`, with visits and the model. Embedding every
page would take hours, so there a page gets the vector of the real page behind it, plus noise.
"""

import argparse
import contextlib
import gzip
import json
from functools import cache
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np

from bench.homes import shared_model
from bench.synthetic import Reader, markup
from sour.index.model import Model, gist
from sour.model.home import Home
from sour.model.settings import Settings, save_settings
from sour.service.library import Library
from sour_schema.exchange import Import

_QUERIES = 300
_NOISE = 0.02
"""In each of 384 dimensions, which leaves a cosine of about 0.93."""


def write_markup(reader: Reader, path: Path) -> None:
    with gzip.open(path, "wt", compresslevel=1) as file:
        for page in reader.pages():
            record = {"type": "page", "url": page.url, "html": markup(page.versions[0])}
            print(json.dumps(record), file=file)


def make_home(reader: Reader, home: Home) -> None:
    home.create()
    save_settings(home, Settings(model=str(shared_model())))
    path, real, noise = home.root / "pages.cbl.gz", Model.embed, np.random.default_rng(0)
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.writelines(msgspec.json.encode(page) + b"\n" for page in reader.pages())
    remembered = cache(real)

    def embed(model: Model, text: str) -> np.ndarray:
        if not (original := reader.originals.get(text.partition("\n")[0])):
            return remembered(model, text)
        vector = remembered(model, gist(original.title, original.text.main))
        vector = vector + noise.normal(0, _NOISE, len(vector)).astype(np.float32)
        return vector / np.linalg.norm(vector)

    with mock.patch.object(Model, "embed", embed), contextlib.closing(Library(home)) as library:
        print(library.answer(Import([str(path)])))
    path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--home", action="store_true")
    arguments = parser.parse_args()
    reader, out = Reader(arguments.sources, arguments.count), arguments.out
    out.mkdir(parents=True, exist_ok=True)
    cases = (json.dumps({"ask": reader.query()}) + "\n" for _ in range(_QUERIES))
    (out / "large.search.jsonl").write_text("".join(cases))
    if arguments.home:
        make_home(reader, Home(out / "home"))
    else:
        write_markup(reader, out / "large.cbl.gz")


if __name__ == "__main__":
    main()
