"""The default method from end to end, on the made-up market."""

from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from polarity_assets import Dictionary
from polarity_assets.errors import PolarityError
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.sources.made_up_market import EVENTS, made_up_market
from polarity_assets.warehouse.connections import reading

PLANTED = {word: effect for word, (effect, _) in EVENTS.items() if effect}
NEUTRAL = [word for word in EVENTS if word not in PLANTED]


@pytest.fixture(scope="module")
def market():
    return made_up_market()


@pytest.fixture(scope="module")
def learn(tmp_path_factory, build_home):
    """The dictionary by term, once its lineage has been checked."""

    def learn(market, until=None, lexicon="", **settings):
        chosen = {f"reaction.{name}": value for name, value in ({"prior": "none"} | settings).items()}
        home = create_home(tmp_path_factory.mktemp("home"), chosen)
        (home.path / "mine.csv").write_text(lexicon)
        store_market(home, market)
        build_home(home, until=until)
        terms = Dictionary.load(home.path).to_frame().set_index("term").sort_index()
        with reading(home) as con:
            sums = dict(
                con.execute("SELECT term, sum(contribution) FROM term_lineage GROUP BY term").fetchall()
            )
        assert sums == pytest.approx(terms.polarity[terms.polarity != 0].to_dict(), abs=1e-9)
        return terms

    return learn


@pytest.fixture(scope="module")
def terms(learn, market):
    return learn(market)


def retitled(news, titles):
    return news.set_column(news.column_names.index("title"), news.field("title"), pa.array(titles))


def test_the_planted_polarities_are_recovered(terms):
    planted = terms.loc[list(PLANTED)]
    assert list(planted.mean_move) == pytest.approx(list(PLANTED.values()), abs=0.01)
    assert planted.polarity.abs().min() > 0.375
    assert list(np.sign(planted.low)) == list(np.sign(planted.high)) == list(np.sign(list(PLANTED.values())))
    assert planted.support.min() > 0.5
    # A neutral word can borrow a slight polarity from its like, but no support.
    neutral = terms[["polarity", "support"]].reindex(NEUTRAL, fill_value=0)
    assert neutral.polarity.abs().max() < 0.25
    assert neutral.support.max() < 0.25
    assert ((terms.low <= terms.polarity) & (terms.polarity <= terms.high)).all()


def test_three_stocks_are_enough(learn):
    terms = learn(made_up_market(3, start=date(2021, 1, 1)))
    assert list(np.sign(terms.polarity[list(PLANTED)])) == list(np.sign(list(PLANTED.values())))


def test_with_shuffled_prices_nothing_has_strong_support(learn, market):
    assert (learn(replace(market, prices=made_up_market(seed=8).prices)).support < 0.5).all()


def test_rewrites_change_no_polarity(learn, market, terms):
    titles = market.news["title"].to_pylist()
    copies = [
        retitled(market.news, [form.format(title) for title in titles]) for form in ("UPDATE 1-{}", "{} - AP")
    ]
    copied = learn(replace(market, news=pa.concat_tables([market.news, *copies])))
    words = list(PLANTED)
    assert list(copied.polarity[words]) == pytest.approx(list(terms.polarity[words]), abs=0.01)
    assert list(copied.support[words]) == pytest.approx(list(terms.support[words]), abs=0.01)


def test_later_news_and_prices_leave_an_earlier_month_unchanged(learn, market):
    day = date(2023, 6, 30)
    known = replace(
        market,
        news=market.news.filter(pc.field("published_on") <= day),
        prices=market.prices.filter(pc.field("date") <= day),
    )
    assert learn(market, until=day).equals(learn(known))


def test_the_starter_fills_in_what_a_small_corpus_lacks_and_yields_to_clear_evidence(learn, market):
    terms, starter = learn(market, prior="starter"), Dictionary.starter().to_frame().set_index("term")
    assert terms.origin["plunge"] == "starter"
    assert terms.polarity["plunge"] == pytest.approx(starter.polarity["plunge"], rel=0.1)
    assert terms.origin["approval"] == "guiding"
    assert terms.polarity["approval"] > starter.polarity.get("approval", 0)


@pytest.mark.slow
def test_a_month_takes_the_newest_starter_that_ended_before_it(learn):
    market = made_up_market(5, date(2008, 10, 1), date(2010, 1, 29))
    assert "starter" not in {*learn(market, until=date(2008, 12, 31), prior="starter").origin}
    for until, as_of in ((date(2009, 12, 31), "2008-12"), (None, "2009-12")):
        starter = Dictionary.starter(as_of).to_frame().set_index("term")
        assert learn(market, until=until, prior="starter").polarity["plunge"] == starter.polarity["plunge"]


def test_a_starter_term_counts_the_homes_news_even_if_that_is_too_little_to_guide(learn, market):
    titles = market.news["title"].to_pylist()
    titles[0] += " in bankruptcy"
    terms = learn(replace(market, news=retitled(market.news, titles)), prior="starter")
    assert (terms.origin["bankruptcy"], terms.documents["bankruptcy"]) == ("starter", 1)


def test_no_term_has_support_without_news_and_each_is_shown_as_it_is_written(terms):
    assert terms.documents.min() > 0
    assert terms.text[["miss", "win", "approval"]].tolist() == ["misses", "wins", "approval"]


def test_a_phrase_that_says_more_than_its_words_is_a_term(learn, market):
    titles = [
        title.replace("misses estimates", "and complete response letter")
        .replace("holds annual meeting", "will complete annual meeting")
        .replace("schedules call", "schedules response")
        .replace("opens office", "opens letter office")
        for title in market.news["title"].to_pylist()
    ]
    terms = learn(replace(market, news=retitled(market.news, titles)))
    assert terms.polarity["complete response letter"] < -0.5
    assert not {"complete response", "response letter"} & {*terms.index}


def test_a_users_lexicon_pins_and_bans(learn, market):
    terms = learn(
        market,
        lexicon="term,score\nWindfalls,2\nwoe,-1\n",
        prior="mine.csv",
        pin={"Beats": -0.5, "going concern": -1.0, "miss": 0.0},
        ignore=["recalls", "woe"],
    )
    assert (terms.origin["windfall"], terms.polarity["windfall"]) == ("lexicon", pytest.approx(1, abs=0.1))
    assert terms.polarity[terms.origin == "pinned"].to_dict() == {"beat": -0.5, "go concern": -1, "miss": 0}
    assert not [term for term in terms.index if {"recall", "woe"} & {*term.split()} or "beat " in term]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"prior": "absent.csv"}, "cannot be read"), ({"pin": {"not good": -1.0}}, "cannot be pinned")],
)
def test_a_bad_setting_is_explained(learn, settings, message):
    with pytest.raises(PolarityError, match=message):
        learn(made_up_market(2, end=date(2023, 2, 1)), **settings)
