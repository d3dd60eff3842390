"""The closed classes of English that give a text its structure. None says whether a word is good or bad."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATORS = _words("not no never without cannot nor neither hardly")
# Words in their own right, which also deny what follows: "fails to win".
DENYING_WORDS = _words("fail unable unlikely")

CLAUSE_OPENERS = _words("but while whilst whereas yet however ; : | - – —")
# What these open is background to the main clause, and counts for less.
ASIDE_OPENERS = _words("as after amid because despite although though")
LIST_SEPARATORS = _words(", and")
# Two words make no phrase across one of these: "profit rises on cost cuts" holds no "rise cost".
PHRASE_OPENERS = _words("on or with for from at to that which")
ARTICLES = _words("a an the its their")

# The lexicon lacks these, and they say which way something went.
PARTICLES = _words("up down above below off out over under against ahead behind beyond")

FUNCTION_WORDS = _words(
    """this these those it they them he his him she her we our us you your me my who whom whose what where
    when how why there here be is are was were been being am have has had having do does did will would shall
    should can could may might must of in by into onto about than per via also so such then very just own
    other each both any some all if whether between during through within across around among upon since
    until before mr ms january february march april june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday
    sunday"""
)
WIRE_TAGS = _words("UPDATE BRIEF RPT REFILE CORRECTED WRAPUP")
ABBREVIATIONS = _words("inc corp co ltd jan feb aug sept oct nov dec vs mr ms dr st no rs")
LEGAL_FORMS = _words(
    "ab ag asa co company corp corporation group holding holdings inc incorporated kgaa limited ltd nv oyj "
    "plc sa se spa com"
)
