"""Chooses the phrases that are terms: those that say more than their words, or whose reactions are clear."""

import numpy as np

from polarity_assets.methods.reaction.evidence import Evidence
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.scoring.composition import compose
from polarity_assets.scoring.matches import REVERSAL
from polarity_assets.scoring.term_finding import find_terms
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.scoring.weights import Weights
from polarity_assets.text import roles
from polarity_assets.text.grammar import LINKING_VERBS, OWN_PARTICIPLES
from polarity_assets.text.tokens import LONGEST_TERM, NAME, NUMBER, Token, tokens_in

# A phrase with clear reactions stays, as "profit warning" does, unless it would weaken its words by more.
_NEARLY_AS_STRONG, _LEAST_POLARITY = 0.7, 0.3


def telling_phrases(evidence: Evidence, polarity: np.ndarray, words: TermIndex, tuning: Tuning) -> np.ndarray:
    """Whether each term is such a phrase. `words` has the words, and gains the phrases, shortest first."""
    candidates = np.flatnonzero(evidence["is_phrase"] & (np.abs(polarity) >= tuning.phrase_change))
    kept, texts = np.zeros(len(polarity), bool), evidence["text"]
    for at in sorted(candidates, key=lambda at: evidence.terms[at].count(" ")):
        tokens, size = tokens_in(texts[at]), abs(polarity[at])
        if not (_starts_well(tokens) and _ends_well(tokens, words)):
            continue
        matches = compose(find_terms(tokens, words.branches, words.entries), words.figure_nodes, Weights())
        from_words = min(1.0, sum(match.value for match in matches) * np.sign(polarity[at]))
        # Firms "reduce costs" when they do badly, and yet that is no bad news in itself.
        if from_words < 0 and any(match.rule == REVERSAL for match in matches):
            continue
        is_as_strong = size >= max(_LEAST_POLARITY, _NEARLY_AS_STRONG * from_words)
        if size - from_words > tuning.phrase_change or is_as_strong:
            kept[at] = True
            words.add(evidence.terms[at], Entry(polarity[at], 0.0))
    return kept


def _starts_well(tokens: list[Token]) -> bool:
    """Not "announces offering", which is "offering"."""
    return len(tokens) <= LONGEST_TERM and not (tokens[0].roles & roles.SAYING or tokens[0].kind == NUMBER)


def _ends_well(tokens: list[Token], words: TermIndex) -> bool:
    """Not one that waits for a noun: "hurt by higher", "profit above", "meets primary", "set to join"."""
    before, last = tokens[-2:]
    entry = words.entry(last.lemma)
    if last.roles & (roles.COMPARATIVE | roles.TIME | roles.PREPOSITION):
        return False
    # "Better-than-expected" is whole, and "posts better-than-expected" is not.
    if last.roles & roles.AFTER_HYPHEN:
        return all(token.roles & roles.AFTER_HYPHEN for token in tokens[1:])
    if last.roles & roles.PARTICLE or last.kind in (NAME, NUMBER):
        return True
    if last.roles & roles.ADJECTIVE and last.lemma not in OWN_PARTICIPLES:
        is_level = last.roles & roles.NOUN and entry.direction
        return bool(is_level) or before.lemma in LINKING_VERBS
    is_telling = entry.direction or abs(entry.polarity) >= _LEAST_POLARITY
    return bool(last.roles & roles.NOUN or (last.roles & roles.VERB and is_telling))
