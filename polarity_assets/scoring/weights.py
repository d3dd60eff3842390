"""How much each word of a text counts. Scoring one text and scoring many follow the same rules.

A text's score is the weighted mean of its terms' 2-tuples and one neutral 2-tuple, which stands for all
else that the text says. Strong terms are a small part of any text, so that mean is stretched by a tanh.
"""

LATER_SENTENCE = 0.6
ASIDE = 0.7
COMPANY_SEGMENT = 1.5
"""Between the commas around the company's name."""
OTHER_CLAUSE = 0.5
"""A clause without the company's name, in a text that has it."""
NEGATED = 0.5
"""A negated term has the opposite 2-tuple, and this much of the weight: "not bad" is less than "good"."""
UNSUPPORTED = 0.7
"""The weight of a term with no support, which rises to 1 with full support. Weak evidence has already
shrunk its polarity."""

NEUTRAL_BASE = 5.0
"""The neutral 2-tuple weighs this much, and as much again as all the text's words."""
STRETCH = 10.0
