"""The kinds of word that company names are made of, and that stand beside them. No company is listed."""

from pathlib import Path

EVERYDAY_WORDS_FILE = Path(__file__).with_name("everyday_words.txt")
"""The English words that have a token of their own in GPT-2's vocabulary."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LEGAL_FORMS = words(
    """ab adr ads ag asa bhd bv co com companies company corp corporation gmbh groep group groupe holding
    holdings inc incorporated kgaa limited llc llp lp ltd nv oyj plc sa sab se spa"""
)
CONNECTORS = words("and of the")
# With an ampersand these abbreviate something else: M&A, R&D.
PAIRED_LETTERS = words("ep fb fo ma og pc pl qa rd sp")

# A short name may leave these out and still mean the same company: Toyota is Toyota Motor.
GENERAL_TRADES = words(
    """airlines airways bancorp bancshares bank banking biosciences brands communications enterprises
    financial industries international laboratories labs motor motors networks pharma pharmaceutical
    pharmaceuticals platforms resources stores systems technologies technology therapeutics wholesale
    worldwide"""
)
# These tell sister companies apart: Siemens Energy is not Siemens.
TRADES = GENERAL_TRADES | words(
    """aerospace air asset assets auto automotive aviation banco bankshares beverage beverages bio biopharma
    biotech biotechnology cable capital cement cements chem chemical chemicals construction consultancy
    consulting devices diagnostics digital drilling electric electrical electronics energy engineering
    entertainment equity estate exploration finance food foods fund gaming gas gold health healthcare homes
    hospitality hotel hotels housing industrial infra infrastructure instruments insurance interactive
    investment investments life logistics management materials media medical metals mgmt midstream minerals
    mining mobility mortgage mutual oil paper partners petroleum pipeline power products properties property
    railway realty reit renewables resorts restaurants retail sciences scientific securities semiconductor
    semiconductors services shipping software solar solutions steel sugar tech telecom telecommunications
    tobacco trust utilities ventures wireless"""
)
PLACES = words(
    """africa african america american americas arab argentina asia asian atlantic australia australian
    austria austrian belgian belgium boston brasil brazil brazilian britain british california canada
    canadian chicago chile china chinese danish denmark deutsche dubai dutch england euro europe european
    finland finnish florida france french german germany greece greek hong india indian indonesia iran
    ireland irish israel israeli italia italian italy japan japanese kong korea korean london malaysia
    mexican mexico netherlands nigeria nippon nordic norway norwegian pacific pakistan paris poland polish
    portugal qatar russia russian saudi scotland scottish shanghai singapore spain spanish sweden swedish
    swiss switzerland taiwan texas thailand tokyo toronto turkey turkish uk ukraine us usa vietnam
    washington york"""
)
# Too many names start with one of these for it to stand for any.
COMMON_OPENERS = words(
    """advanced allied applied associated central century city commercial community consolidated continental
    east eastern federal first general global grand great group grupo home national natural new north northern
    old public royal saint san south southern st standard state states sun union united universal west western
    world"""
)
CALENDAR = words(
    """january february march april may june july august september october november december jan feb mar apr
    jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"""
)
# What stands before a surname or in a place name: da Vinci, St Paul.
NAME_PARTICLES = words("al da de del della der di dr du el la le mr mrs ms saint san santa sir st van von")

# What follows a company's name and hardly ever an ordinary word: "Visa beats", but not "Visa rules".
COMPANY_CUES = words(
    """shares stock stocks shareholders investors ceo cfo chief chairman board boss earnings q1 q2 q3 q4 h1 h2
    fy says said sees expects announces reports posts beats misses tops raises lifts lowers cuts warns buys
    sells acquires agrees signs wins launches unveils appoints names plans faces settles declares completes
    expands introduces receives provides is isn has was will hires fires sues pays offers opens closes drops
    falls rises gains jumps slips slides slumps surges tumbles climbs eyes bets boosts halts delays recalls
    hikes taps targets ends exits backs pulls nears"""
)
BUSINESS_NOUNS = words(
    """deal dividend employees executive executives forecast guidance layoffs lawsuit outlook price profit
    profits results revenue sales share stake suppliers valuation workers"""
)
