"""How grammar and figures decide a term's sign, with a dictionary of a few made values."""

import pytest

from polarity_assets import Dictionary

# Polarity, direction and slope.
TERMS = {
    "rise": (0.8, 1, 0),
    "up": (0.6, 1, 0),
    "fall": (-0.8, -1, 0),
    "cut": (-0.7, -1, 0),
    "narrow": (0.0, -1, 0),
    "edge": (0.0, -1, 0),
    "brake": (0.0, -1, 0),
    "raise": (0.7, 1, 0),
    "few": (-0.6, -1, 0),
    "hit": (-0.6, 0, 0),
    "outage": (-0.5, 0, -0.5),
    "delay": (-0.5, 0, -0.5),
    "profit": (0.1, 0, 0.8),
    "sale": (0.0, 0, 0.8),
    "margin": (0.0, 0, 0.8),
    "cost": (-0.1, 0, -0.5),
    "tax": (0.0, 0, -0.3),
    "loss": (-0.6, 0, -0.6),
    "lawsuit": (-0.4, 0, -0.4),
    "bankruptcy": (-0.9, 0, -0.9),
    "dividend": (0.4, 0, 0.7),
    "suspend": (-0.4, 0, 0),
    "doubt": (-0.6, 0, 0),
    "fear": (-0.5, 0, -0.5),
    "bad": (-0.7, 0, 0),
    "good": (0.7, 0, 0),
    "solid": (0.5, 0, 0),
    "strong": (0.7, 0, 0),
    "improve": (0.6, 0, 0),
    "beat": (0.7, 0, 0),
    "win": (0.6, 0, 0),
    "lose": (-0.7, 0, 0),
    "underweight": (-0.5, 0, 0),
    "upgrade": (0.5, 1, 0),
    "grow": (0.0, 1, 0),
    "low": (-0.9, -1, 0),
    "record": (0.3, 0, 0),
    "record high": (0.9, 1, 0),
    "pay off": (0.7, 0, 0),
    "merger": (0.05, 0, 0),
    "against": (-0.4, 0, 0),
    "endpoint": (0.9, 0, 0),
    "agreement": (0.6, 0, 0),
    "reject": (-0.5, 0, 0),
    "regulator": (0.0, 0, -0.4),
    "pain": (-0.3, 0, -0.5),
    "debt": (0.0, 0, -0.5),
    "fine": (-0.2, 0, -0.2),
    "chapter 11": (-0.6, 0, -0.6),
    "go concern": (-0.8, 0, -0.8),
}
MADE = Dictionary(
    {"term": list(TERMS)}
    | dict(zip(("polarity", "direction", "slope"), zip(*TERMS.values(), strict=True), strict=True))
)


def sign(text, company=None):
    score = MADE.score(text, company)
    return (score > 0) - (score < 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fuel costs rose sharply", -1),
        ("Acme cuts production costs", 1),
        ("A fall in costs", 1),
        ("Profit falls on rising costs", -1),
        ("Quarterly loss narrows", 1),
        ("Margins narrow", -1),
        ("Profit edges up", 1),
        ("Profit before tax rose", 1),
        ("Prices fall below cost", -1),
        ("Acme offers up to $5 million", 0),
        ("Costs did not rise", 1),
        ("Judge dismisses lawsuit", 1),
        ("Lawsuit is dismissed", 1),
        ("Court throws out lawsuit", 1),
        ("Acme emerges from bankruptcy", 1),
        ("Acme fails to avoid bankruptcy", -1),
        ("Acme suspends dividend", -1),
        ("Acme terminates merger agreement", -1),
        ("Acme calls off merger", -1),
        ("Regulator blocks merger", -1),
        ("Regulator clears merger", 1),
        ("Regulator rejects pain drug", -1),
        ("Acme pays off debt", 1),
        ("Acme pays out a fine", -1),
        ("Merger pays off", 1),
        ("Acme grows phase 1", 0),
        ("Acme exits Chapter 11", 1),
        ("Acme pays down $1 billion of debt", 1),
        ("Regulator closes lawsuit", 1),
        ("A loss close to $5 million", -1),
        ("Acme walks away from merger", -1),
        ("Acme pulls out of merger", -1),
        ("Court dismisses case against Acme", 1),
        ("Judge tosses fraud lawsuit against Acme", 1),
        ("The euro ends the day lower against the yen", -1),
        ("Drug loses its main endpoint", -1),
        ("Acme sets up a unit", 0),
        ("Losses pile up", -1),
        ("Acme winds up 3%", 1),
        ("Acme is a low-tax company", 0),
        ("Bad loans fall", 1),
        ("Costs hit a record high", -1),
        ("Deliveries grew by more than 18%", 1),
        ("Deliveries fell more than 18%", -1),
        ("Gold rises from a low", 1),
        ("Acme gets a record fine", -1),
        ("Acme shares hit a record", 1),
        ("Acme hits its targets", 0),
        ("Orders hit $1 billion", 0),
        ("Acme is hit by a record outage", -1),
        ("Storm hits Acme", -1),
        ("Acme raises up to $5 million", 0),
        ("Acme raises 5 mln euros", 0),
        ("Acme raises offer to $5", 1),
        ("Acme raises 2019 dividend", 1),
        ("Acme restarts plant after outage", 1),
        ("Acme reopens mine following outage", 1),
        ("Acme bounces back from loss", 1),
        ("Acme did not restart plant after outage", -1),
        ("Lawsuit resumes after delay", -1),
        ("Acme restarts plant as outage spreads", -1),
        ("A report on brake outage", -1),
        ("A plan to cut debt", 1),
        ("Agreement is delayed", -1),
        ("Fewer outages", 1),
        ("Acme may not be able to continue as a going concern", -1),
    ],
)
def test_a_direction_takes_its_sign_from_its_object(text, expected):
    assert sign(text) == expected


def test_an_object_is_found_past_the_company_that_it_is_about():
    assert sign("Lawsuit against Acme is dismissed", "Acme") == 1


def test_the_level_that_a_move_ends_at_does_not_count_against_it():
    assert [share.term for share in MADE.explain("Acme is upgraded to underweight")] == ["upgrade"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("EPS $1.10 vs $1.25 expected", -1),
        ("EPS $1.40 vs. $1.25 expected", 1),
        ("*ACME 2Q ADJ EPS $2.10, EST. $2.85", -1),
        ("EPS 95 cents versus $1.02", -1),
        ("EPS $(0.12) vs $(0.30)", 1),
        ("EPS -$0.30 vs -$0.12", -1),
        ("Revenue $1.2B vs $980 mln", 1),
        ("Orders were EUR 5 mn, against EUR 9 mn a year earlier", -1),
        ("Orders were EUR1 .5 m compared to EUR900 ,000", 1),
        ("Orders were 5,2 mln euro compared with 12 mln euro", -1),
        ("Target moved to $180 from $150", 1),
        ("Target moved from $180 to $150", -1),
        ("Output came to 5 from 4.2 million", 1),
        ("Costs were $9 mln vs $5 mln", -1),
        ("Net loss of $12 million, compared with a net loss of $85 million", 1),
        ("Loss was $3 mln, compared to a profit of $1 mln", -1),
        ("Sales rise 0.4%, versus consensus for 3.1%", -1),
        ("Sales fell 2% vs 5% expected", 1),
        ("Acme swings to a quarterly profit", 1),
        ("Acme returns to loss", -1),
        ("Acme -3% premarket", -1),
        ("Costs -3%", 1),
        ("Acme +12.5%", 1),
        ("Prices range from $5 to $9", 0),
        ("The fair runs from March 3 to March 9", 0),
        ("Orders were $5 mln vs $5 mln", 0),
        ("Acme gets $5 mln from 30 customers", 0),
        ("Growth of 3-5% in 2019 vs 2018", 0),
    ],
)
def test_figures_give_a_direction(text, expected):
    assert sign(text) == expected


def test_the_comparison_is_shown():
    (share,) = MADE.explain("Acme EPS $1.10 vs $1.25 expected")
    assert (share.term, share.wording, share.rule) == ("fall", "$1.10 vs $1.25", "figures")


@pytest.mark.parametrize(
    "negation",
    """didn't|did n't|didnt|didn’t|didn`t|didnâ€™t|didn?t|didn t|didn ' t|didn&#39;t|won t|DIDN'T|no longer
    |fail to|can hardly""".split("|"),  # noqa: SIM905
)
def test_negation_is_read_as_it_is_typed_and_damaged(negation):
    assert sign(f"Things {negation} improve") == -1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nobody wins", -1),
        ("It was not as bad as feared", 1),
        ("Without a doubt a good year", 1),
        ("It is not only good", 1),
        ("Little improved", -1),
        ("It got a little stronger", 1),
        ("There is little doubt that it is good", 1),
        ("Demand has never been stronger", 1),
        ("Demand has never been strong", -1),
        ("It did not fail to improve", 1),
        ("Better than feared", 1),
    ],
)
def test_what_a_negator_governs(text, expected):
    assert sign(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Best Buy opens a new store", 0),
        ("Best Buy Names New Director", 0),
        ("Solid Power Inc Opens Plant", 0),
        ("Shares of Solid Power trade today", 0),
        ("Solid Quarter For Acme", 1),
        ("Broker moves the stock to Underweight", -1),
    ],
)
def test_a_name_is_no_term(text, expected):
    assert sign(text) == expected


@pytest.mark.parametrize(
    "text",
    ["Acme beats Zenith to win order", "Zenith loses contract to Acme", "Acme wins case against Zenith"],
)
def test_rivals_get_opposite_signs(text):
    assert (sign(text, "Acme"), sign(text, "Zenith")) == (1, -1)


def test_a_source_is_hardly_touched_by_what_it_says():
    text = "Acme profit falls, says Zenith"
    assert MADE.score(text, "Acme") < 3 * MADE.score(text, "Zenith") < 0


def test_a_name_after_a_whole_statement_is_its_source():
    assert abs(MADE.score("Steel margins will fall: Jane Roe, Acme", "Acme")) < 0.125
    assert MADE.score("Margins fall: Acme", "Acme") < -0.125


def test_a_clause_about_somebody_else_counts_less_than_one_that_names_nobody():
    about = "Acme meets today; {} outlook is bad"
    assert MADE.score(about.format("the"), "Acme") < 2 * MADE.score(about.format("Talmar"), "Acme") < 0


def test_what_follows_but_decides():
    assert (sign("It was good but bad"), sign("It was good; it was bad")) == (-1, 0)
