"""What is kept about each word of an analysed item besides its lemma, as the bits of one byte."""

STARTS_PHRASE = 1
STARTS_SENTENCE = 2
NEGATED = 4
USED_AS_NAME = 8
"""It has a capital where an ordinary word would have none."""
BEFORE_FIGURE = 16
"""As in "rose 5%" and "fell to $3"."""
COMPARATIVE = 32
AFTER_ARTICLE = 64
NEXT_TO_NAME = 128

NAME_RATE = 0.3
"""A word that is used as a name more often than this is one."""
