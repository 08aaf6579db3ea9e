"""Term vectors and embeddings read back as they were put, whatever came before."""

import contextlib
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sour.index.derived import open_derived
from sour.index.meanings import Meanings
from sour.index.terms import PageStems, TermVectors, pack_stems

STEMS = ["otter", "kelp", "urchin", "raft"]
WIDTH = 100
PAGES = st.dictionaries(st.integers(1, 5), st.sets(st.sampled_from(STEMS)))
ENDINGS = st.sampled_from(["goes on", "closes", "crashes"])


def packed(stems):
    return pack_stems(dict.fromkeys(stems, 1))


@settings(max_examples=25)
@given(st.lists(st.tuples(PAGES, ENDINGS), max_size=5))
def test_frequencies_equal_a_recount_after_any_stop(steps):
    held = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(open_derived(Path(folder, "terms.db"))) as db,
    ):
        vectors = TermVectors(db)
        for pages, ending in steps:
            with vectors.putting({n: PageStems(packed(s), packed([])) for n, s in pages.items()}):
                held |= pages
            if ending == "closes":
                vectors.keep_frequencies()
            if ending != "goes on":
                vectors = TermVectors(db)
            counts = Counter(stem for stems in held.values() for stem in stems)
            assert vectors.frequencies(packed(STEMS)).tolist() == [counts[stem] for stem in STEMS]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 700), st.sampled_from(["put", "remove", "reopen"]))))
def test_each_page_is_nearest_to_the_vector_last_put_for_it(steps):
    chance, held = np.random.default_rng(0), {}
    with tempfile.TemporaryDirectory() as folder:
        meanings = Meanings(Path(folder, "rows"), WIDTH)
        for number, (page, step) in enumerate(steps):
            if step == "put":
                vector = chance.normal(size=WIDTH)
                held[page] = number, vector / np.linalg.norm(vector)
                meanings.put(page, *held[page])
            elif step == "remove":
                held.pop(page, None)
                meanings.remove([page])
            else:
                meanings.close()
                meanings = Meanings(Path(folder, "rows"), WIDTH)
        assert meanings.page_ids() == sorted(held)
        for page, (digest, vector) in held.items():
            nearest = meanings.nearest(vector, 1000)
            assert nearest.keys() == held.keys()
            assert next(iter(nearest)) == page and nearest[page] > 0.999
            assert meanings.digest_of(page) == digest
        absent = [page for page, _ in steps if page not in held]
        assert not meanings.matrix([*absent, 10_000]).any()
        meanings.close()
