"""A text's score, from its terms' values and their places in it. numba can compile it."""

from math import tanh

from polarity_assets.scoring.composition import RIVAL, Match, compose
from polarity_assets.scoring.term_finding import Branches, Text, find_terms
from polarity_assets.scoring.term_index import Entry
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.reading import Place
from polarity_assets.text.roles import AGAINST, CAPITAL, CEDING, RANKING, SOURCE, TO, WINNING
from polarity_assets.text.tokens import ASIDE, CLAUSE, COMPANY, CONCESSION, NAME, PHRASE, Token

_RIVAL_REACH = 10


def weighed_terms(
    tokens: list[Token],
    branches: Branches,
    entries: list[Entry],
    figure_nodes: tuple[int, int],
    weights: Weights,
) -> tuple[float, list[Match], list[float]]:
    """score = tanh(Σ part), and each match with its part.

    part = stretch × value × the match's weight × its place's weight / (neutral_words + the text's words),
    where the words too are counted with their places' weights.
    """
    text = find_terms(tokens, branches, entries)
    matches = compose(text, figure_nodes, weights)
    if not matches:
        return 0.0, matches, [0.0] * 0
    place_weights = _place_weights(text, weights)
    turned = [False] * len(tokens)
    length = weights.neutral_words
    for at in range(len(tokens)):
        if tokens[at].kind <= NAME:
            length += place_weights[at]
        elif tokens[at].kind == COMPANY:
            _turn_for_rival(text, at, turned)
    total, parts = 0.0, [0.0] * len(matches)
    for number in range(len(matches)):
        node, first, last, value, weight, is_negated, _ = matches[number]
        part = weights.stretch * value * weight * place_weights[first] / length
        if is_negated:
            part *= -weights.negated
        if turned[first]:
            part, matches[number] = -part, Match(node, first, last, -value, weight, is_negated, RIVAL)
        parts[number] = part
        total += part
    return tanh(total), matches, parts


def _place_weights(text: Text, weights: Weights) -> list[float]:
    """For each token: by what opens its phrase and its clause, and by how near the company is named."""
    tokens, places = text.tokens, text.places
    names_company, elsewhere = [False] * (places[-1].clause + 1), 1.0
    for at in range(len(tokens)):
        if tokens[at].kind == COMPANY and not tokens[at].roles & SOURCE:
            names_company[places[at].clause], elsewhere = True, weights.other_clause
        elif tokens[at].kind == COMPANY and elsewhere == 1:
            elsewhere = weights.source
    place_weights, weight, last = [0.0] * len(tokens), 0.0, Place(-1, 0, 0, 0, 0, 0)
    for at in range(len(tokens)):
        place = places[at]
        if place != last:
            last, opener = place, place.clause_opener
            weight = weights.later_sentence if place.sentence else 1.0
            if place.phrase_opener == PHRASE:
                weight *= weights.prepositional
            if opener == CLAUSE:
                weight *= weights.contrast
            elif opener == ASIDE:
                weight *= weights.aside
            elif opener == CONCESSION:
                weight *= weights.concession
            if not names_company[place.clause]:
                weight *= elsewhere
        place_weights[at] = weight
    return place_weights


def _turn_for_rival(text: Text, mention: int, turned: list[bool]) -> None:
    """For B, "A beats B" and "A loses an order to B" mean the opposite of what they do for A."""
    tokens, places = text.tokens, text.places
    if mention < 2:
        return
    before = tokens[mention - 1].roles
    if before & RANKING and tokens[mention - 2].roles & (CAPITAL | TO):
        for at in range(mention - 1, min(len(tokens), mention + _RIVAL_REACH)):
            turned[at] = places[at].segment == places[mention].segment
    elif before & (TO | AGAINST):
        for verb in range(mention - 2, max(0, mention - _RIVAL_REACH), -1):
            is_contest = tokens[verb].roles & (CEDING if before & TO else WINNING)
            if is_contest and places[verb].segment == places[mention].segment:
                for at in range(verb, mention - 1):
                    turned[at] = True
