"""Scores text extraction on real articles: python -m bench.extraction DATA_DIR."""

import gzip
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from sour.conceptualize.reading import Content, read_content
from sour.model.text import joined


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(1, len(words) - 3)))


def main(data: Path) -> None:
    folder = data / "extraction"
    precisions, recalls, searchable, seconds = [], [], [], []
    for name, case in json.loads((folder / "ground-truth.json").read_bytes()).items():
        html = gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes()).decode()
        start = time.perf_counter()
        reading = read_content(Content(case["url"], html))
        seconds.append(time.perf_counter() - start)
        truth, found = shingles(case["articleBody"]), shingles(joined(reading.text.main))
        right = (truth & found).total()
        precisions.append(right / found.total())
        recalls.append(right / truth.total())
        kept = f"{reading.title}\n{joined(reading.text.main + reading.text.other)}"
        true_words = Counter(re.findall(r"\w+", case["articleBody"]))
        searchable.append(
            (true_words & Counter(re.findall(r"\w+", kept))).total() / true_words.total()
        )
    precision, recall = mean(precisions), mean(recalls)
    print(f"pages            {len(seconds)}")
    print(f"main-text F1     {2 * precision * recall / (precision + recall):.3f}")
    print(f"precision        {precision:.3f}\nrecall           {recall:.3f}")
    print(f"searchable share {mean(searchable):.4f}")
    print(f"ms a page        {1000 * mean(seconds):.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
