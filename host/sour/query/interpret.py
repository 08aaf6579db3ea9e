"""Works out what the bare words of a query mean in this library."""

from concurrent.futures import Future
from dataclasses import dataclass

from tantivy import Query

from sour.index.model import Model
from sour.index.snapshot import Snapshot, all_of, any_of
from sour.index.terms import Floats
from sour.query.conditions import literal
from sour.query.spelling import mend
from sour.query.syntax import Word
from sour.query.terms import Term, content, is_known, term_for
from sour.words.split import fold
from sour_schema.requests import Search

MOST_WORDS = 200
_FORMS_OF_A_NAME = 8


@dataclass
class Interpreter:
    index: Snapshot
    model: Model | None

    def _is_a_word(self, word: str, pieces: int = 1) -> bool:
        return self.model is not None and self.model.pieces(word) <= pieces

    def _parts(self, word: Word) -> tuple[str, ...]:
        """`e-mail` is one word in a library that only ever writes it so."""
        whole = "".join(word.parts)
        is_pair = len(word.parts) == 2 and "-" in word.text and whole.isalpha()
        if is_pair and self.index.frequency("words", whole):
            return word.parts if self.index.matches(literal("words", word.parts)) else (whole,)
        return word.parts

    def _is_broken_off(self, last: Term) -> bool:
        return last.word.isalpha() and not (
            is_known(self.index, last) or self._is_a_word(last.word)
        )

    def terms(self, request: Search, bare: list[Word]) -> tuple[list[Term], str | None]:
        """The words as terms, and the query as it reads after any typo is mended."""
        parts = [(part, word) for word in bare for part in self._parts(word)][:MOST_WORDS]
        terms = [term_for(self.index, part) for part, _ in parts]
        ends_in_a_word = (
            terms and bare[-1].end == len(request.query) and request.query[-1].isalnum()
        )
        if ends_in_a_word and (request.typing or self._is_broken_off(terms[-1])):
            terms[-1] = term_for(self.index, terms[-1].word, unfinished=True)
        corrected = None
        for at, better in sorted(mend(self.index, terms, self._is_a_word).items(), reverse=True):
            part, word = parts[at]
            start, query = word.end - len(word.text), corrected or request.query
            respelt = fold(query[start : word.end]).replace(part, better.word, 1)
            corrected = query[:start] + respelt + query[word.end :]
            terms[at] = better
        return terms, corrected

    def as_one_name(self, bare: list[Word], terms: list[Term]) -> Query | None:
        """A query like `POL-358` or `C++` asks for that very thing, not for its parts."""
        if len(bare) != 1 or (len(terms) == 1 and terms[0].word.isalpha()):
            return None
        start, endings = [term.word for term in terms[:-1]], terms[-1].forms[:_FORMS_OF_A_NAME]
        exact = any_of(literal("words", [*start, last]) for last in endings)
        if self.index.matches(exact):
            return exact
        # Words joined by a hyphen, or written without spaces, may still match in part.
        is_prose = all(term.word.isalpha() for term in terms) and len(terms) > 1
        return None if is_prose else all_of(term.present() for term in terms)

    def embedding(self, terms: list[Term]) -> Future[Floats] | None:
        """None if the query is nonsense, or the model cannot read it."""
        text, chosen = " ".join(term.word for term in terms), content(terms)
        if not self.model or not self.model.can_read(text) or len(text) < 3:
            return None
        real = [t for t in chosen if is_known(self.index, t) or self._is_a_word(t.word, pieces=2)]
        return self.model.embed_meanwhile(text) if 2 * len(real) > len(chosen) else None
