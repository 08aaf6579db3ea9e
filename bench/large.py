"""Makes a large library to time: python -m bench.large PAGES.cbl.gz COUNT OUT_DIR.

Each page has about 800 words in runs of real paragraphs, a menu, and nine links to other pages.
The queries are one to four neighbouring content words, a fifth of them with a typo.
"""

import gzip
import html
import json
import random
import sys
from pathlib import Path

from bench.manuals import content_words, with_typo
from sour.conceptualize.reading import Content, read_content

_WORDS = 800
_SITES = 500
_QUERIES = 300


def paragraphs_of(path: Path) -> list[str]:
    with gzip.open(path) as file:
        readings = (read_content(Content(r["url"], r["html"])) for r in map(json.loads, file))
        return [
            b.text for reading in readings for b in reading.text.main if 80 < len(b.text) < 1500
        ]


def url(number: int) -> str:
    return f"https://site{number % _SITES}.example/articles/{number}"


def page(count: int, paragraphs: list[str], chance: random.Random) -> str:
    chosen: list[str] = []
    while sum(text.count(" ") for text in chosen) < _WORDS:
        start = chance.randrange(len(paragraphs))
        chosen += paragraphs[start : start + 4]
    title = html.escape(" ".join(chosen[0].split()[:7]))
    body = [html.escape(text) for text in chosen]
    for _ in range(9):
        at, anchor = chance.randrange(len(body)), " ".join(chance.choice(chosen).split()[2:5])
        body[at] += f' <a href="{url(chance.randrange(count))}">{html.escape(anchor)}</a>'
    menu = "".join(f'<li><a href="/section/{item}">Section {item}</a>' for item in range(90))
    return (
        f"<!doctype html><html lang=en><title>{title}</title><nav><ul>{menu}</ul></nav>"
        f"<main><h1>{title}</h1><p>{'<p>'.join(body)}</main>"
    )


def query(paragraphs: list[str], chance: random.Random) -> str:
    while len(words := content_words(chance.choice(paragraphs))) < 6:
        pass
    start = chance.randrange(len(words) - 4)
    text = " ".join(words[start : start + chance.randint(1, 4)])
    return with_typo(text, chance) if chance.random() < 0.2 else text


def main(source: Path, count: int, out: Path) -> None:
    chance, paragraphs = random.Random(0), paragraphs_of(source)
    out.mkdir(parents=True, exist_ok=True)
    with gzip.open(out / "large.cbl.gz", "wt", compresslevel=1) as file:
        for number in range(count):
            markup = page(count, paragraphs, chance)
            print(json.dumps({"type": "page", "url": url(number), "html": markup}), file=file)
    cases = (json.dumps({"ask": query(paragraphs, chance)}) + "\n" for _ in range(_QUERIES))
    (out / "large.search.jsonl").write_text("".join(cases))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
