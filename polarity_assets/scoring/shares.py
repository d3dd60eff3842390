"""Splits one text's score among its terms."""

from typing import NamedTuple

from polarity_assets.scoring.matches import FIGURES, PLAIN, REVERSAL, RIVAL
from polarity_assets.scoring.term_index import TermIndex
from polarity_assets.scoring.text_score import weighed_terms
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.tokens import COMPANY, Token, wording_of

_RULES = {PLAIN: "", REVERSAL: "reversal", FIGURES: "figures", RIVAL: "rival"}


class Share(NamedTuple):
    """A matched term. The shares of a text sum to its score."""

    term: str
    polarity: float
    support: float
    negated: bool
    share: float
    wording: str = ""
    """The words that were read as the term, with its object or its figures."""
    rule: str = ""
    """What may have turned the term's sign, besides negation: "reversal", "figures" or "rival"."""


def shares_of(tokens: list[Token], index: TermIndex, weights: Weights) -> list[Share]:
    """In the order of the text. Each part is scaled as the sum of the parts was by the tanh."""
    score, matches, parts = weighed_terms(tokens, index.branches, index.entries, index.figure_nodes, weights)
    total = sum(parts)
    shares = []
    for match, part in sorted(zip(matches, parts, strict=True), key=lambda each: each[0].first):
        entry, read = index.entries[match.node], tokens[match.first : match.last + 1]
        wording = wording_of(
            [Token(COMPANY, wording="…") if token.kind == COMPANY else token for token in read]
        )
        share = part * score / total if total else part
        term, rule = index.terms[match.node], _RULES[match.rule]
        shares.append(Share(term, entry.polarity, entry.support, match.is_negated, share, wording, rule))
    return shares
