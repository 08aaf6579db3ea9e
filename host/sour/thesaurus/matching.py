"""Finds the lexicon's names and cues among a text's words."""

from collections import Counter
from dataclasses import dataclass, field

from sour.thesaurus.keys import joined_key, plain_words
from sour.thesaurus.lexicon import Concept, Lexicon


@dataclass(eq=False)
class Entry:
    """What one spelling stands for."""

    text: str
    names: Concept | None = None
    hints_at: list[Concept] = field(default_factory=list)


class Matcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self._entries: dict[str, Entry] = {}
        self._phrases: dict[tuple[str, ...], Entry] = {}
        self._longest: dict[str, int] = {}
        """For each word that begins a spelling, the length of the longest that it begins."""
        for concept in lexicon.concepts.values():
            if not concept.ignored:
                for label in concept.labels.values():
                    entry = self._entry(label)
                    entry.text, entry.names = label, concept
                for cue in concept.cues:
                    self._entry(cue).hints_at.append(concept)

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
