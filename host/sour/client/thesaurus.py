"""The Python API's calls on the thesaurus. Each that changes it can be taken back by `undo`."""

import os
from collections.abc import Iterable
from pathlib import Path

from sour.client.caller import Caller, listed
from sour_schema import thesaurus as asked
from sour_schema.thesaurus import Facet, Modified, Overview, Repository, Syntax, TermEntry

Names = str | Iterable[str]


class Thesaurus(Caller):
    def thesaurus(self) -> Overview:
        """The repositories, and the changes that can be undone."""
        return self.call(asked.GetThesaurus())

    def terms(self, text: str = "", facet: Facet | None = None, limit: int = 50) -> list[TermEntry]:
        return self.call(asked.FindTerms(text, facet, limit))

    def term(self, name: str) -> TermEntry:
        return self.call(asked.GetTerm(name))

    def add_term(
        self, name: str, synonyms: Names = (), cues: Names = (), facet: Facet | None = None
    ) -> Modified:
        return self.call(asked.AddTerm(name, listed(synonyms), listed(cues), facet))

    def drop_term(self, name: str) -> Modified:
        return self.call(asked.DropTerm(name))

    def relate(self, source: str, target: str, weight: float, *, broader: bool = False) -> Modified:
        """Missing terms are added. With `broader`, the arc leads only from source to target."""
        return self.call(asked.Relate(source, target, weight, broader))

    def merge_terms(self, names: Names, into: str) -> Modified:
        return self.call(asked.MergeTerms(listed(names), into))

    def rename_term(self, name: str, new_name: str) -> Modified:
        return self.call(asked.RenameTerm(name, new_name))

    def split_term(
        self,
        name: str,
        new_name: str,
        synonyms: Names = (),
        urls: Names = (),
        query: str | None = None,
    ) -> Modified:
        """Make a narrower term, and so a group, of some of a term's synonyms or pages."""
        return self.call(asked.SplitTerm(name, new_name, listed(synonyms), listed(urls), query))

    def switch_repository(self, name: str, on: bool) -> Modified:
        return self.call(asked.SwitchRepository(name, on))

    def remove_repository(self, name: str) -> Modified:
        return self.call(asked.RemoveRepository(name))

    def import_skos(
        self, path: str | os.PathLike[str], repository: str | None = None
    ) -> Repository:
        return self.call(asked.ImportSkos(str(Path(path).absolute()), repository))

    def export_skos(self, repository: str | None = None, syntax: Syntax = "turtle") -> str:
        return self.call(asked.ExportSkos(repository, syntax))

    def undo(self) -> Modified:
        return self.call(asked.Undo())
