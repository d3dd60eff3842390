"""A dictionary's terms, spelled as texts are read, in a tree that finds the longest phrase."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from polarity_assets.text.tokens import term_words


class Entry(NamedTuple):
    polarity: float
    support: float
    direction: float = 0.0
    slope: float = 0.0
    is_term: bool = True
    """False for a node that only starts longer terms."""
    starts_phrases: bool = False


_NO_TERM = Entry(0.0, 0.0, is_term=False)


class TermIndex:
    """Each node stands for a run of lemmas, and node 0 for none."""

    def __init__(self, terms: Iterable[str], entries: Iterable[Entry]) -> None:
        self.branches: dict[int, int] = {}
        """From a node XOR the hash of the next lemma, to the node of both. A pair would be slower to find."""
        self.entries, self.terms = [_NO_TERM], [""]
        self.figure_nodes = self._node("fall"), self._node("rise")
        """The terms that a comparison of figures is read as."""
        for term, entry in by_spelling(terms, entries).items():
            self.add(term, entry)

    def add(self, term: str, entry: Entry) -> None:
        node = self._node(term)
        if self.entries[node].starts_phrases:
            entry = entry._replace(starts_phrases=True)
        self.entries[node], self.terms[node] = entry, term

    def entry(self, lemma: str) -> Entry:
        return self.entries[self.branches.get(hash(lemma), 0)]

    def _node(self, term: str) -> int:
        node = 0
        for lemma in term.split():
            if node and not self.entries[node].starts_phrases:
                self.entries[node] = self.entries[node]._replace(starts_phrases=True)
            node = self.branches.setdefault(node ^ hash(lemma), len(self.entries))
            if node == len(self.entries):
                self.entries.append(_NO_TERM)
                self.terms.append("")
        return node


def entries_of(columns: Mapping[str, Sequence[Any]]) -> list[Entry]:
    """A word list has no support, and only the default method learns directions and slopes."""
    size = len(columns["term"])
    values = (columns.get(name, [float(name == "support")] * size) for name in Entry._fields[:4])
    return [
        Entry(float(polarity), float(support), _number(direction), _number(slope))
        for polarity, support, direction, slope in zip(*values, strict=True)
    ]


def by_spelling(terms: Iterable[str], entries: Iterable[Entry]) -> dict[str, Entry]:
    """Terms by their lemmas. "Losses" speaks for "loss" only if that is not listed."""
    exact: dict[str, Entry] = {}
    inflected = defaultdict(list)
    for term, entry in zip(terms, entries, strict=True):
        if words := term_words(term):
            exact[" ".join([word.wording.lstrip("-").lower() for word in words])] = entry
            inflected[" ".join([word.lemma for word in words])].append(entry)
        # "Few" is a function word, and also the lemma of "fewer".
        elif term.isalpha():
            exact[term.lower()] = entry
    means = {term: _mean(entries) for term, entries in inflected.items() if term not in exact}
    return means | exact


def _mean(entries: list[Entry]) -> Entry:
    """A direction and a slope belong to the lemma alone: "lower" is read as "low", but "lowers" is not."""
    polarities, supports, *_ = zip(*entries, strict=True)
    return Entry(sum(polarities) / len(entries), sum(supports) / len(entries))


def _number(cell: float | None) -> float:
    """A blank cell may come as None or as NaN."""
    return float(cell) if cell and cell == cell else 0.0
