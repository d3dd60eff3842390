"""The classes of English words that give a text its structure. None says whether a word is good or bad."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_AUXILIARIES = _words("is are was were has have had do does did could should would must need ai")
# These negate, except after an article: compare "little growth" with "a little growth".
SCANT_WORDS = _words("little few")
NEGATORS = (
    _words("not no never without cannot cant wont nor neither hardly nobody nothing none")
    | SCANT_WORDS
    | {f"{verb}nt" for verb in _AUXILIARIES}
    # What is left of "didn't" when its apostrophe has become a space.
    | {f"{verb}n" for verb in _AUXILIARIES - {"have", "do"}}
)
# These are words too, and negate only before a stray "t".
CONTRACTION_STEMS = _words("can don haven won")
# Words in their own right, which also negate what follows: "fails to win".
DENYING_WORDS = _words("fail unable unlikely")
# Straight after a negator these make an idiom that negates nothing: "no doubt", "not only".
EMPHASISERS = _words("doubt only just wonder")

# Verbs of ending and preventing, after which their object is gone: "rejects claim", "rejects merger".
CANCELLING_VERBS = _words(
    """abandon block cancel discontinue eliminate erase halt omit overturn prevent quash reject remove reverse
    revoke scrap shelve stop suspend terminate void withdraw"""
)
# These mean that only of a trouble: compare "lifts ban" with "lifts dividend".
RESOLVING_VERBS = _words(
    """acquit allay avert avoid clear close cure dismiss drop ease emerge end escape exit lift overcome
    recover refinance repay resolve settle survive toss"""
)
# What these come after is over: "restarts plant after outage".
RESTORING_VERBS = _words("bounce rebound recover regain reinstate reopen restart restore resume")
# These undo only with their particle: "calls off strike", "pays down debt", "rules out default".
UNDOING_WITH_OFF, UNDOING_WITH_OUT = (
    _words("break call fend pay shrug stave ward"),
    _words("back pull rule throw toss walk wipe"),
)
# After these "up" is part of an idiom, and nothing rises: "sets up", "dries up".
IDIOMS_WITH_UP = _words(
    """back blow break buy catch clean come cover draw dry face follow gear give hold keep line link lock make
    mop pile set shake show sign snap split stand start sum take team tie use wake wind wrap"""
)
# Before a level or a figure these only say that it was reached: "hits a record", "hits $1 billion".
REACHING_VERBS = _words("hit reach touch")
LEVELS = _words("bottom goal high level low milestone peak record target")
# Before a sum of money this collects it, and nothing rises: "raises $5 million".
COLLECTING_VERBS = _words("raise")
# Verbs that rank their subject against their object: "A beats B".
RANKING_VERBS = _words(
    """beat defeat eclipse lag outbid outpace outperform outsell outshine overtake surpass top trail
    underperform"""
)
# Verbs of contests, whose other side follows a preposition: "A loses order to B", "A wins case against B".
CEDING_VERBS = _words("lose cede")
WINNING_VERBS = _words("win prevail")
# An adjective after these is whole without a noun: "goes private", "falls short".
LINKING_VERBS = _words("become fall go remain stay turn")
# These verbs are their own participles, and only so are they adjectives: a "stock split" lacks no noun.
OWN_PARTICIPLES = _words("beat burst cast cut hit hurt set shut split spread")
# Only a person or a company does these, so what stands before one is a name.
SAYING_VERBS = _words("announce appoint declare name report say")

CLAUSE_OPENERS = _words("while whilst whereas ; : | - – —")
# What these open is the point of the sentence, and counts for more.
CONTRAST_OPENERS = _words("but yet however")
# What these open is background to the main clause, and counts for less.
ASIDE_OPENERS = _words("as after amid because following")
CONCESSION_OPENERS = _words("despite although though")
LIST_SEPARATORS = _words(", and")
# A word finds no object across one of these: in "profit rises on cost cuts", costs do not rise.
PHRASE_OPENERS = _words("on or with for from at to that which vs versus")
ARTICLES = _words("a an the its their")

# The lexicon lacks these, and they say which way something went.
PARTICLES = _words("up down above below off out over under against ahead behind beyond")

MONTHS = _words(
    """january february march april june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec"""
)
COUNTING_WORDS = _words("one two three four five six seven eight nine ten multi")
FUNCTION_WORDS = (
    MONTHS
    | COUNTING_WORDS
    | _words(
        """this these those it they them he his him she her we our us you your me my who whom whose what
        where when how why there here be is are was were been being am have has had having do does did
        will would shall should can could may might must of in by into onto about than per via also so
        such then very just own other another each every everyone everything something anything anyone
        many toward towards both any some all if whether between during through within across around among
        upon since until before mr ms today yesterday tomorrow monday tuesday wednesday thursday friday
        saturday sunday re ve ll fold till behalf due regarding itself himself herself themselves"""
    )
    # Words that hedge, focus or link, and describe nothing.
    | _words(
        """again almost already always anyway either enough even ever indeed instead least likely maybe
        meanwhile mostly now only perhaps quite rather recently somewhat still therefore thus"""
    )
)

# How figures are written and compared.
SCALES = {
    word: scale
    for scale, words in (
        (0.01, "cent cents c p pence"),
        (1e3, "thousand k"),
        (1e5, "lakh"),
        (1e6, "million mln mn mil mio mm m"),
        (1e7, "crore cr"),
        (1e9, "billion bln bn bil b"),
        (1e12, "trillion trln tn"),
    )
    for word in words.split()
}
UNITS = (
    _words("% pct percent pc"),
    _words("$ usd dollar dollars"),
    _words("€ eur euro euros"),
    _words("£ gbp stg"),
    _words("¥ jpy yen cny yuan"),
    _words("₹ rs inr"),
    _words("sek nok dkk chf cad aud"),
)
"""Percent, and then the currencies."""
SPANS_OF_TIME = _words("year yr quarter qtr month week day hour half period annual quarterly")
COMPARING_WORDS = _words("vs versus against compare")
EXPECTING_WORDS = _words("expect expectation estimate est consensus forecast view fear anticipate")
RANGING_WORDS = _words("range vary")
# In accounts these stand for a figure's sign: a loss of 5 is a profit of -5.
MINUS_WORDS = _words("loss deficit negative minus")
PLUS_WORDS = _words("profit profitability surplus income earnings")
TURNING_VERBS = _words("swing return revert")

# A move of these is a move of the price itself.
PRICE_NOUNS = _words("share stock index future shrs")

# Private characters that stand in a text for the company that it is read for: as its subject, or as a source.
COMPANY_MARK, SOURCE_MARK = "\ue000", "\ue001"

WIRE_TAGS = _words("UPDATE BRIEF RPT REFILE CORRECTED WRAPUP")
ABBREVIATIONS = _words("inc corp co ltd jan feb aug sept oct nov dec vs mr ms dr st no rs est adj rev")
LEGAL_FORMS = _words(
    "ab ag asa co company corp corporation group holding holdings inc incorporated kgaa limited ltd nv oyj "
    "plc sa se spa com"
)
