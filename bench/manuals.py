"""Makes a second ranking data set from other manuals: python -m bench.manuals DOC_DIR OUT_DIR.

DOC_DIR is `usr/share/doc` of Debian's git-doc, postfix-doc, python-django-doc, sqlite3-doc and
cmake-doc. The tasks are those of `sites`: a page's related pages are the ones that its authors list
under "See also", which is cut from the page; a re-find query is four content words that stand
together; a typo swaps two letters of the longest. Two more tasks ask for a page by its title,
and by four of twenty neighbouring words in any order.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote, urldefrag, urljoin

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from bench.real import write_pages
from sour.words.languages import stop_words

MANUALS = {
    "git": ("git-doc", r'<h2 id="_see_also">.*?</div>\s*</div>'),
    "postfix": ("postfix/html", r"<b>SEE ALSO</b>.*?\n\n"),
    "django": ("python-django-doc/html", r'<div class="admonition seealso">.*?</div>'),
    "sqlite": ("sqlite3", r"See also\b.{0,600}?(?=</p>|<p>|</dd>|</td>)"),
    "cmake": ("cmake-data/html", r"See also\b.{0,900}?(?=</p>)"),
}
_LEFT_OUT = re.compile(
    r"_modules/|releaselog/|genindex|/prop_|/policy/|list\.html|crossref|keyword_index"
)
_QUERIES = 400


def read_manual(folder: Path, name: str) -> dict[str, str]:
    files = (path for path in sorted(folder.rglob("*.html")) if not path.is_symlink())
    pages = {
        f"https://{name}.example/{quote(str(path.relative_to(folder)))}": path for path in files
    }
    return {
        url: path.read_text("utf-8", "replace")
        for url, path in pages.items()
        if not _LEFT_OUT.search(url)
    }


def content_words(text: str) -> list[str]:
    return [w for w in re.findall(r"\b[a-z]{3,}\b", text.lower()) if w not in stop_words("en")]


def queries(html: str, chance: random.Random) -> dict[str, str]:
    tree = HTMLTree.parse(html)
    words = content_words(extract_plain_text(tree, main_content=True))
    if len(words) <= 40:
        return {}
    start = chance.randrange(len(words) - 20)
    together = " ".join(words[start : start + 4])
    return {
        "refind": together,
        "typo": with_typo(together, chance),
        "scattered": " ".join(chance.sample(words[start : start + 20], 4)),
        "title": (tree.title or "").partition(" — ")[0].strip(" -"),
    }


def with_typo(query: str, chance: random.Random) -> str:
    word = max(query.split(), key=len)
    at = chance.randrange(len(word) - 1)
    return query.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :], 1)


def main(documents: Path, out: Path) -> None:
    chance = random.Random(1995)
    pages: dict[str, str] = {}
    cases: dict[str, list[dict[str, object]]] = defaultdict(list)
    for name, (folder, see_also) in MANUALS.items():
        manual = read_manual(documents / folder, name)
        for url, html in manual.items():
            listed = "".join(re.findall(see_also, html, re.DOTALL))
            pages[url] = re.sub(see_also, "", html, flags=re.DOTALL)
            targets = {urldefrag(urljoin(url, a)).url for a in re.findall(r'href="(.*?)"', listed)}
            if relevant := sorted(targets & manual.keys() - {url}):
                cases["related"].append(
                    {"set": name, "ask": url, "relevant": dict.fromkeys(relevant, 1)}
                )
    for url in chance.sample(sorted(pages), _QUERIES):
        for task, ask in queries(pages[url], chance).items():
            cases[task].append({"set": "manuals", "ask": ask, "relevant": {url: 1}})
    folder = out / "ranking"
    folder.mkdir(parents=True, exist_ok=True)
    write_pages(folder / "manuals.cbl.gz", pages.items())
    for task, rows in cases.items():
        (folder / f"manuals.{task}.jsonl").write_text(
            "".join(json.dumps(row) + "\n" for row in rows)
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
