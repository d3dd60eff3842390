"""Tells a company that a text is about from one that only rates, forecasts or hosts something else."""

import re

from polarity_assets.text.companies.names import Company, is_ordinary
from polarity_assets.text.companies.vocabulary import words


def _pattern(pattern: str) -> re.Pattern[str]:
    """In any case, and with line breaks that mean nothing."""
    return re.compile(re.sub(r"\n *", "", pattern), re.IGNORECASE)


_RATING_VERBS = words(
    """adds adjusts affirms assigns assumes boosts confirms cuts downgraded downgrades drops gives has hikes
    increases initiated initiates issues keeps lifts lowered lowers maintained maintains moves nudges puts
    raised raises rates reaffirms reduces reinstates reiterated reiterates remains removes resets resumes
    retains revamps revises sets slashes starts stay stays sticks trims turns tweaks updates upgraded upgrades
    ups"""
)
_OPINIONS = words(
    """backs bearish believes bullish calls cautious confident expects favors favours flags forecasts
    highlights likes names notes picks positive predicts prefers previews projects questions recommends said
    says sees sends spots upbeat warns"""
)
_COMMENTATORS = words("analyst analysts commentary economist economists poll strategist strategists survey")
_ACTIONS = words("downgrade downgrades upgrade upgrades")
_SAYS = words("finds predicts reports said say says warns")
_PREPOSITIONS = words("after at by following from on the")
CUES_AFTER = _RATING_VERBS | _OPINIONS | _COMMENTATORS | _ACTIONS | _SAYS | {"", "s"}
CUES_BEFORE = _PREPOSITIONS

_GRADE = r"""['"‘“]?(?:(?:strong )?buy|sell|hold|neutral|accumulate|reduce|in-line|(?:out|under)perform(?:er)?
    |(?:over|under|equal|market|sector|peer)[- ]?(?:weight|perform))\b['"’”]?"""
_VERDICT = rf"""\b(?:price (?:target|objective)|target price|[pt][pt]\b|conviction|top pick
    |(?:stock|\)) ?target|target (?:on|for) .*\bto [$€£]|target to [$€£][\d,.]+(?: from|$))
    |\b(?:to|at|with|as) (?:an? )?{_GRADE}(?:$|[,;:.]| (?:from|on|at|by|with|as|after|amid|rating)\b)"""
_ANY_RATING = _pattern(rf"{_VERDICT}|{_GRADE} (?:rating|recommendation)|\b(?:up|down)grade[ds]?\b")
_RATES_ANOTHER = _pattern(
    rf"""{_VERDICT}|\b(?:ratings?|{_GRADE}(?: recommendation)?) (?:on|for)\b
    |^(?:\w+ )?(?:bullish|bearish|positive|cautious) on\b|\b(?:over|under)weight\b
    |['’]s (?:\w+ )?ratings?\b"""
)
_GIVES_GRADE = _pattern(rf"(?:its |an? )?{_GRADE}(?: rating| forecast)?$")
_COVERS = _pattern(r" (?:initiate[sd]|starts|resumes|assumes|reinstates) (?:\S+ ){0,3}coverage\b")
_OBJECT = _pattern(r" \w+ (.*?)(?:$|[;:]| (?:after|but|amid|despite) )")
_ITS_OWN = _pattern(
    r"""\b(?:its?|our|we|own|guidance|forecasts?|outlook|profits?|sales|revenues?|earnings|results|loss|losses
    |margins?|costs|growth|demand|business|orders|hurt\w*|dividend|quarter|qtr|q[1-4]|fy|eps)\b"""
)
_ITSELF = _pattern(r"\b(?:its?|our|we)\b")
_MARKETS = _pattern(r"\b(?:stocks|equities|s&p|central banks?|fed|ecb|upside|downside)\b")
_ECONOMY = _pattern(
    r"\b(?:economy|gdp|recession|inflation|treasury|yields|deficit|household|rate (?:cut|hike)s?|bank of)\b"
)
# Any company may speak of these as its own business. A bank's research is about them.
_TRADED = _pattern(r"\b(?:oil|bitcoin|gold|silver|copper|currenc\w+|dollar|peso|yen|euro|sector|markets?)\b")
_FINANCIAL = words("banca banco bank banking capital financial securities")
_ANOTHER_STOCK = re.compile(
    r"\((?:\w+: ?)?(?!CEO|CFO|USD|EPS)[A-Z]{2,5}\)|\b(?!(?:Its?|Common|And|As|The)\b)[A-Z]\w+ [Ss]tock\b"
)
_HOSTED = _pattern(r"[^,;:]{0,60}\b(?:conference|conf|summit|forum|symposium)\b")
_LAST_WORDS = _pattern(rf"(?:['’]s(?: (?-i:[A-Z])\w+){{1,2}})?(?: (?:{'|'.join(sorted(_SAYS))}))?\W*$")
_REACH = 120


def is_source(text: str, start: int, end: int, before: str, following: str, company: Company) -> bool:
    """Whether the company at text[start:end] is a broker or is quoted, given the words on either side."""
    # A title is read as it would be without the body that follows it.
    earlier = text[max(start - _REACH, 0) : start].rpartition("\n\n")[2]
    later = text[end : end + _REACH].partition("\n\n")[0]
    before, following = before.lower(), following.lower()
    if later.startswith(" ") and (
        following in _COMMENTATORS or _comments(earlier, later, following, company)
    ):
        return True
    if before in _PREPOSITIONS:
        return _stands_behind(earlier, later, before)
    is_quoted = before in _SAYS or before.endswith((":", "-", "–", "—"))
    is_quoted = is_quoted or (
        before.rstrip("'’\"”").endswith(",") and (following in _SAYS or following == "s")
    )
    is_after_a_statement = earlier.count(" ") > 2 and not earlier.isupper() and not _ITSELF.search(earlier)
    return is_quoted and is_after_a_statement and _LAST_WORDS.match(later) is not None


def _comments(earlier: str, later: str, verb: str, company: Company) -> bool:
    """Whether the company does the rating: "X Maintains Sell on Y", "X sees upside in bank stocks"."""
    found = _OBJECT.match(later) if verb in _RATING_VERBS or verb in _OPINIONS else None
    if not found or found[1].lower().startswith(("by ", "at ", "to ", "from ", "as ", "with ")):
        return False
    what = found[1]
    if verb in _OPINIONS:
        is_research = verb in ("predicts", "previews") or _MARKETS.search(what) or _ECONOMY.search(what)
        is_research = is_research or (_TRADED.search(what) if _FINANCIAL & company.words else None)
        if is_research and not _ITS_OWN.search(what):
            return True
        return bool(_RATES_ANOTHER.search(what) or (_ANOTHER_STOCK.search(what) and not _ITSELF.search(what)))
    if verb == "downgrades" and not _ITS_OWN.search(what):
        return True
    if verb == "upgrades" and (_ANOTHER_STOCK.search(what) or _is_only_a_name(what)):
        return True
    is_second_clause = earlier.endswith((", ", "; ", ": ", " as ", " As "))
    return bool(
        _RATES_ANOTHER.search(what) or _COVERS.match(later) or (is_second_clause and _GIVES_GRADE.match(what))
    )


def _stands_behind(earlier: str, later: str, preposition: str) -> bool:
    """As in "Y cut to Hold at X", "Y falls on X downgrade" and "Y to present at the X conference"."""
    if earlier.lower().endswith((" at ", " at the ")) and _HOSTED.match(later):
        return True
    if preposition in ("at", "by", "from"):
        return _ANY_RATING.search(earlier[-60:]) is not None and not earlier.lower().endswith("issued by ")
    action = later.lower().removeprefix("'s").removeprefix("’s").split()[:1]
    is_action = preposition != "the" and _ACTIONS.issuperset(action) and bool(action)
    return is_action and _ANOTHER_STOCK.search(earlier) is not None


def _is_only_a_name(what: str) -> bool:
    """A broker upgrades a company, and others upgrade a product, which is seldom named without a noun."""
    first, following, *_ = (*what.replace(",", " on").split(), "on", "on")
    return first.istitle() and not is_ordinary(first.lower()) and following.lower() in ("on", "to", "as")
