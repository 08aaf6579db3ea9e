"""Runs a search: reads the query, gathers candidates, ranks them and shows each one's passage."""

from collections.abc import Iterator
from datetime import UTC, datetime

import numpy as np
from tantivy import Query

from sour.index.embedder import Semantics
from sour.index.snapshot import Snapshot, all_of, among, any_of, within
from sour.index.terms import Floats
from sour.model.errors import SourError
from sour.query import scoring
from sour.query.candidates import POOL, Candidates, content, gather
from sour.query.conditions import condition, literal
from sour.query.snippets import best_snippet, passage_url
from sour.query.spelling import mend
from sour.query.syntax import Parsed, Word, parse, wanted_words
from sour.query.terms import Term, is_known, term_for
from sour.store import pages
from sour.store.connections import Connections
from sour.words.split import fold
from sour_schema.requests import Search
from sour_schema.results import Hit, Results

LEAST_COSINE = 0.35
"""For a page that has none of the query's words."""
_MOST_WORDS = 200
_SORTS = {
    "relevance": None,
    "recent": ("last_read", True),
    "newest": ("last_read", True),
    "date": ("last_read", True),
    "oldest": ("last_read", False),
    "visits": ("visits", True),
}


class Finder:
    """One search of one state of the library."""

    def __init__(self, db: Connections, index: Snapshot, semantics: Semantics | None) -> None:
        self._db = db
        self._index = index
        self._semantics = semantics

    def _links_of(self, url: str) -> list[str]:
        page = pages.page_by_url(self._db, url)
        return [reference.url for reference in pages.references_of(self._db, page)] if page else []

    def _conditions(self, parsed: Parsed) -> list[Query]:
        return [condition(self._index, node, self._links_of) for node in parsed.conditions]

    def _is_a_word(self, word: str, pieces: int = 1) -> bool:
        return self._semantics is not None and self._semantics.model.pieces(word) <= pieces

    def _parts(self, word: Word) -> tuple[str, ...]:
        """`e-mail` is one word in a library that only ever writes it so."""
        whole = "".join(word.parts)
        is_pair = len(word.parts) == 2 and "-" in word.text and whole.isalpha()
        if is_pair and self._index.frequency("words", whole):
            return word.parts if self._index.matches(literal("words", word.parts)) else (whole,)
        return word.parts

    def _terms(self, request: Search, bare: list[Word]) -> tuple[list[Term], str | None]:
        """The bare words as terms, and the query as it reads after any typo is mended."""
        parts = [(part, word) for word in bare for part in self._parts(word)][:_MOST_WORDS]
        terms = [term_for(self._index, part) for part, _ in parts]
        if terms and bare[-1].end == len(request.query) and request.query[-1].isalnum():
            last = terms[-1].word
            broken_off = last.isalpha() and not (
                is_known(self._index, terms[-1]) or self._is_a_word(last)
            )
            if request.typing or broken_off:
                terms[-1] = term_for(self._index, last, unfinished=True)
        corrected = None
        for at, better in sorted(mend(self._index, terms, self._is_a_word).items(), reverse=True):
            part, word = parts[at]
            start, query = word.end - len(word.text), corrected or request.query
            corrected = query[:start] + _respelt(query[start:], len(word.text), part, better.word)
            terms[at] = better
        return terms, corrected

    def _asked(self, terms: list[Term], text: str) -> Floats | None:
        """The query's embedding, unless it is nonsense or the model cannot read it."""
        if not self._semantics or not self._semantics.model.can_read(text) or len(text) < 3:
            return None
        chosen = content(terms)
        real = [
            term for term in chosen if is_known(self._index, term) or self._is_a_word(term.word, 2)
        ]
        return self._semantics.model.embed(text) if 2 * len(real) > len(chosen) else None

    def _by_meaning(self, asked: Floats | None, strict: Query | None, limit: int) -> list[int]:
        if asked is None or not self._semantics:
            return []
        nearest = self._semantics.meanings.nearest(asked, max(POOL, limit))
        found = [page for page, cosine in nearest.items() if cosine >= LEAST_COSINE]
        return list(self._index.best(within(among(found), strict), len(found))) if strict else found

    def _rank(self, found: Candidates, asked: Floats | None) -> list[tuple[pages.Page, float]]:
        stored = pages.pages_by_id(self._db, found.words)
        vectors = self._index.vectors.of(stored)
        rows = [page for page in stored.values() if page.id in vectors]
        if not rows:
            return []
        ids, now = [page.id for page in rows], datetime.now(UTC)

        def column(values: Iterator[float]) -> Floats:
            return np.fromiter(values, np.float32, len(rows))

        evidence = scoring.Evidence(
            words=column(found.words[page] for page in ids),
            has_all=column(page in found.has_all for page in ids),
            closeness=column(found.closeness.get(page, 0) for page in ids),
            in_title=column(page in found.in_title for page in ids),
            habit=scoring.habit(
                column(page.visit_count for page in rows),
                column(page.seconds for page in rows),
                column((now - datetime.fromisoformat(page.last_read)).days for page in rows),
            ),
            stems=self._index.vectors.matrix([vectors[page] for page in ids]),
            meanings=self._semantics.meanings.matrix(ids)
            if self._semantics and asked is not None
            else None,
            asked=asked,
        )
        scores = scoring.scores(evidence)
        return [(rows[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")]

    def _listed(self, query: Query, sort: str, limit: int) -> list[tuple[pages.Page, float]]:
        field, descending = _SORTS[sort] or ("last_read", True)
        ids = self._index.ordered(query, field, limit + POOL, descending=descending)
        stored = pages.pages_by_id(self._db, ids)
        return [(stored[page], 0.0) for page in ids if page in stored]

    def _as_one_name(self, bare: list[Word], terms: list[Term]) -> Query | None:
        """A query like `POL-358` or `C++` asks for that very thing, not for its parts."""
        if len(bare) != 1 or (len(terms) == 1 and terms[0].word.isalpha()):
            return None
        start = [term.word for term in terms[:-1]]
        exact = any_of(literal("words", [*start, last]) for last in terms[-1].forms[:8])
        if self._index.matches(exact):
            return exact
        # Words joined by a hyphen, or written without spaces, may still match in part.
        is_prose = all(term.word.isalpha() for term in terms) and len(terms) > 1
        return None if is_prose else all_of(term.present() for term in terms)

    def search(self, request: Search) -> Results:
        parsed = parse(request.query)
        if (parsed.sort or "relevance") not in _SORTS:
            message = (
                f"The filter sort:{parsed.sort} is not valid. Choose from {', '.join(_SORTS)}."
            )
            raise SourError("bad_input", message)
        conditions = self._conditions(parsed)
        bare, correction = self._terms(request, parsed.bare)
        conditions += filter(None, [self._as_one_name(parsed.bare, bare)])
        wanted = [word for node in parsed.conditions for word in wanted_words(node)]
        terms = [term_for(self._index, word) for word in wanted[:_MOST_WORDS]] + bare
        strict = all_of(conditions) if conditions else None
        if _SORTS[parsed.sort or "relevance"] or not terms:
            # With no ranking to push them down, partial matches would be mere noise.
            conditions += [term.present() for term in content(bare)]
            everything = all_of(conditions or [Query.all_query()] * bool(parsed.sort))
            ranked = self._listed(everything, parsed.sort or "recent", request.limit)
        else:
            asked = self._asked(terms, " ".join(term.word for term in terms))
            extra = self._by_meaning(asked, strict, request.limit)
            if wanted and strict:  # As in `cats OR site:example.org`, a match may have no word.
                extra += self._index.best(strict, request.limit)
            ranked = self._rank(gather(self._index, terms, strict, extra, request.limit), asked)
        hits = [hit(self._db, *row, content(terms)) for row in ranked[: request.limit]]
        return Results(hits, correction if hits else None)

    def every_match(self, query: str) -> list[int]:
        """All pages that have each bare word and meet each condition. Nothing is guessed."""
        parsed = parse(query)
        parsed.conditions += parsed.bare
        return list(self._index.best(all_of(self._conditions(parsed)), self._index.size))


def _respelt(rest: str, length: int, wrong: str, right: str) -> str:
    return fold(rest[:length]).replace(wrong, right, 1) + rest[length:]


def hit(db: Connections, page: pages.Page, score: float, terms: list[Term]) -> Hit:
    text = pages.text_of(db, page)
    snippet = best_snippet(text.main + text.other, page.title, terms, page.language)
    if terms and not snippet.highlights:
        for title, earlier in pages.other_versions(db, page):
            older = best_snippet(earlier.main + earlier.other, title, terms, page.language)
            if older.highlights:
                snippet = older._replace(quoted="")
                break
    return Hit(
        url=page.url,
        title=page.title,
        snippet=snippet.text,
        score=round(score, 4),
        highlights=snippet.highlights,
        passage_url=passage_url(page.url, snippet.quoted),
        last_read=datetime.fromisoformat(page.last_read),
    )
