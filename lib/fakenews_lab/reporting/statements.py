"""What each cell of a notebook has stated, so that running it again takes that back."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from fakenews_lab.corpora.corpus import Corpus

Kind = Literal["corpus", "file", "finding", "headline", "answer", "ruling", "tally"]


@dataclass(frozen=True)
class _Statement:
    kind: Kind
    name: str
    value: Any
    corpora: frozenset[tuple[str, str]]
    revision: int


class Statements:
    def __init__(self) -> None:
        self.revision = 0
        """Rises with every change."""
        self._cell: Hashable = None
        self._by_cell: dict[Hashable, list[_Statement]] = {}
        self._ever_listed: set[tuple[str, str]] = set()

    def enter(self, cell: Hashable) -> None:
        """What is stated from now on belongs to this cell. Cells keep the order first seen."""
        self._cell = cell
        self._by_cell.setdefault(cell, [])

    def withdraw(self, cell: Hashable, only: Kind | None = None) -> None:
        if stated := self._by_cell.get(cell):
            self._by_cell[cell] = [each for each in stated if only and each.kind != only]
            self.revision += 1

    def state(self, kind: Kind, name: str, value: Any, on: Iterable[Corpus] = ()) -> None:
        self.revision += 1
        corpora = frozenset((corpus.name, corpus.checksum) for corpus in on)
        if kind == "corpus":
            self._ever_listed |= corpora
        stated = _Statement(kind, name, value, corpora, self.revision)
        self._by_cell.setdefault(self._cell, []).append(stated)

    def current(self, kind: Kind) -> dict[str, Any]:
        """The latest under each name, without what rests on a corpus that no cell loads now."""
        standing = [each for stated in self._by_cell.values() for each in stated]
        gone = self._ever_listed.difference(*(s.corpora for s in standing if s.kind == "corpus"))
        wanted = [each for each in standing if each.kind == kind and not each.corpora & gone]
        latest = {each.name: each.value for each in sorted(wanted, key=lambda s: s.revision)}
        return {each.name: latest[each.name] for each in wanted}
