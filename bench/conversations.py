"""Times conversations in a library that exists: python -m bench.conversations HOME

`bench.large` makes one of 100,000 pages. Each time is a whole call of the Python API.
"""

import contextlib
import os
import random
import sqlite3
import sys

import sour
from bench.timing import latencies
from sour.model.home import Home

_SAMPLE = 300
_CASES = {
    "any page": "select url from pages",
    "the 20 most linked": """select url from pages join (
        select target_key from citations group by 1 order by count(*) desc limit 20)
        on url_key = target_key""",
    "on the largest site": """select url from pages
        where host = (select host from site_sizes order by pages desc limit 1)""",
    "never read": "select url || 'unread' from pages",
}


def main(home: Home) -> None:
    with contextlib.closing(sqlite3.connect(f"{home.database.as_uri()}?mode=ro", uri=True)) as db:
        cases = {name: [url for (url,) in db.execute(sql)] for name, sql in _CASES.items()}
    chance = random.Random(0)
    with sour.connect(home.root) as library:
        print(f"{library.status().pages:,} pages, load {os.getloadavg()[0]:.1f}")
        print(f"{'URL':<22}{'p50 ms':>8}{'p95 ms':>8}{'most inbound':>14}{'largest site':>14}")
        for name, urls in cases.items():
            found = []
            p50, p95 = latencies(
                lambda url, found=found: found.append(library.conversation(url)),
                chance.choices(urls, k=_SAMPLE),
            )
            inbound = max(one.inbound_total for one in found)
            site = max(one.same_site_total for one in found)
            print(f"{name:<22}{p50:>8.1f}{p95:>8.1f}{inbound:>14,}{site:>14,}")


if __name__ == "__main__":
    main(Home(sys.argv[1]))
