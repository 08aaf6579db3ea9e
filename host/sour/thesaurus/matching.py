"""Finds the lexicon's names and cues among a text's words."""

from collections import Counter
from dataclasses import dataclass, field

from sour.thesaurus.keys import joined_key, plain_words
from sour.thesaurus.lexicon import Concept
from sour.thesaurus.network import Thesaurus
from sour_schema.thesaurus import LEARNED


@dataclass(eq=False)
class Entry:
    """What one spelling stands for."""

    text: str
    names: Concept | None = None
    hints_at: list[Concept] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    """The keys of those concepts' fields."""
    is_english: bool = True
    """It means nothing on a page in another language, as French "chat" is no chat."""


class Matcher:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._entries: dict[str, Entry] = {}
        self._phrases: dict[tuple[str, ...], Entry] = {}
        self._longest: dict[str, int] = {}
        """For each word that begins a spelling, the length of the longest that it begins."""
        for concept in thesaurus.concepts.values():
            # What is learned from pages' facets does not shape them, so they do not drift.
            if not concept.ignored and concept.repository != LEARNED:
                self._add(concept, thesaurus)

    def _add(self, concept: Concept, thesaurus: Thesaurus) -> None:
        named = [self._entry(label) for label in concept.labels.values()]
        for entry, (key, label) in zip(named, concept.labels.items(), strict=True):
            entry.text, entry.names, entry.is_english = label, concept, key in thesaurus.english
        hints = [self._entry(cue) for cue in concept.cues]
        for entry in hints:
            entry.hints_at.append(concept)
            entry.is_english &= concept.is_shipped
        root = thesaurus.field_of(concept.key)
        for entry in named + hints:
            entry.fields += [root] if root and root not in entry.fields else []

    def _entry(self, text: str) -> Entry:
        plain = plain_words(text)
        key = joined_key(plain)
        entry = self._entries.setdefault(key, Entry(text))
        # Two letters run together are another word: U.S. is not "us".
        for run in {tuple(plain), (key,)} if len(key) > 3 else {tuple(plain)} - {()}:
            self._phrases[run] = entry
            self._longest[run[0]] = max(len(run), self._longest.get(run[0], 0))
        return entry

    def count(self, plain: list[str]) -> Counter[Entry]:
        """The longest spelling wins, so New York is not also York."""
        found, free, longest, phrases = [], 0, self._longest, self._phrases
        for at in [at for at, word in enumerate(plain) if word in longest]:
            if at >= free:
                for end in range(at + longest[plain[at]], at, -1):
                    if entry := phrases.get(tuple(plain[at:end])):
                        found.append(entry)
                        free = end
                        break
        return Counter(found)
