"""How much each word of a text counts. Scoring one text and scoring many follow the same rules.

A text's score is the weighted mean of its terms' 2-tuples and one neutral 2-tuple, which stands for all
else that the text says. Strong terms are a small part of any text, so that mean is stretched by a tanh.
"""

from polarity_assets.text.tokens import ASIDE, CLAUSE, PHRASE, SENTENCE

LATER_SENTENCE = 0.6
BY_OPENER = [{PHRASE: 0.75, CLAUSE: 1.3, ASIDE: 0.7}.get(kind, 1.0) for kind in range(SENTENCE + 1)]
"""For a phrase or clause, by the kind of token that opens it, such as "on", "but" or "after"."""
COMPANY_SEGMENT = 1.5
"""Between the commas around the company's name."""
OTHER_CLAUSE = 0.5
"""A clause without the company's name, in a text that has it."""
NEGATED = 0.5
"""A negated term has the opposite 2-tuple, and this much of the weight: "not bad" is less than "good"."""
UNSUPPORTED = 0.85
"""The weight of a term with no support, which rises to 1 with full support. Weak evidence has already
shrunk its polarity."""

NEUTRAL_BASE = 5.0
"""The neutral 2-tuple weighs this much, and as much again as all the text's words."""
STRETCH = 10.0
