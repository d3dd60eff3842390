"""The report, opened from a file as its reader would, in Chromium and in Firefox."""

import re
import shutil
from datetime import date
from urllib.parse import quote

import pytest
from pytest import approx
from selenium.webdriver import ActionChains, Keys

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.orchestration.on_demand import build_if_stale
from polarity_assets.queries.explanation import Explanation
from polarity_assets.queries.study import term_studies
from polarity_assets.report import write_report
from polarity_assets.report.limits import LIMITS
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.connections import publish, reading, writing
from polarity_assets_tests.browser.reader import Reader, start_browser

MARKUP = (
    "</script><script>window.ran=1</script><img src=x onerror=window.ran=1><b>@{x}{safe} $$x$$ &amp; {{7*7}}"
)
SAFE_LINK = "http://127.0.0.1:9/story?a=1&b='2'"
MONTH = "2023-12"


@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser_name(request):
    return request.param


@pytest.fixture(scope="module")
def _reader(browser_name):
    with start_browser(browser_name) as driver:
        yield Reader(driver)


@pytest.fixture
def reader(_reader):
    _reader.errors.clear()
    yield _reader
    assert _reader.errors == []


@pytest.fixture(scope="module")
def monthly_home(_market_home, tmp_path_factory):
    home = HomeFolder(shutil.copytree(_market_home.path, tmp_path_factory.mktemp("monthly") / "Zoë's home"))
    build_if_stale(home, every_month=True)
    return home


@pytest.fixture(scope="module")
def report(monthly_home):
    return write_report(monthly_home)


def rows(home, sql, *parameters):
    with reading(home) as con:
        return con.execute(sql, parameters).fetchall()


def test_a_terms_page_has_the_account_that_explain_prints(reader, report, monthly_home):
    reader.open(report)
    reader.search(" Recalled ")
    reader.click("#terms tbody a")
    with reading(monthly_home) as con:
        account = Explanation.of(monthly_home, con, MONTH, "recall").account(LIMITS.news_per_term)
        study = term_studies(con, ["recall"])["recall"]
    assert reader.text("#term-name") == account.entry.text
    assert reader.texts("#term .headline") == ["".join(item.headline) for item in account.news]
    assert {text.lower()[:6] for text in reader.texts("#term mark")} == {"recall"}
    *shares, total = reader.numbers("#term .amount")
    assert shares[: len(account.news)] == approx([item.share for item in account.news], abs=1e-4)
    assert sum(shares) == approx(total, abs=0.001)
    assert total == approx(account.entry.polarity, abs=1e-4)

    charted = "[...plot.model.renderers.at(-1).data_source.data.%s]"
    assert reader.chart("#study", charted % "mean") == approx([100 * x for x in study.cumulative], abs=0.01)
    monthly = rows(monthly_home, "SELECT polarity FROM fuzzy_dictionary WHERE term = 'recall' ORDER BY month")
    assert len(monthly) == 12
    assert reader.chart("#history", charted % "polarity") == approx([row[0] for row in monthly], abs=0.0005)

    reader.click("#term .chips a")
    assert reader.text("#term-name") != account.entry.text
    reader.driver.back()
    reader.wait_for(lambda: reader.text("#term-name") == account.entry.text)


def test_a_sources_news_is_one_click_away(reader, report, monthly_home):
    sql = (
        """SELECT term FROM term_sources WHERE month = ? AND source <> term ORDER BY abs(contribution) DESC"""
    )
    reader.open(report, f"#term={quote(rows(monthly_home, sql, MONTH)[0][0])}")
    assert "It borrowed" in reader.text("#term-body")
    source = reader.texts("#sources a")[0]
    reader.click("#sources a")
    assert f"The news that holds “{source}”" in reader.texts("#term h3")
    assert reader.texts("#news-for mark")


def test_the_search_reads_words_as_explain_does(reader, report, monthly_home):
    reader.open(report)
    for typed in ("fell", "rising", "risks", "better", "Losses"):
        with reading(monthly_home) as con:
            expected = Explanation.of(monthly_home, con, MONTH, typed).entry.text
        reader.search(typed)
        assert reader.texts("#terms tbody a")[0] == expected
        assert reader.text("#search-notes") == ""


def test_a_word_that_is_no_term_gets_its_reason_and_marked_suggestions(reader, report):
    reader.open(report, "#term=the")
    assert "“the” is not in the dictionary: function words" in reader.text("#term-body")
    reader.click("#term-close")
    reader.search("reclal")
    assert "is not in the dictionary: no news item" in reader.text("#search-notes")
    assert re.search(r"Suggestions, not matches:\s+recall", reader.text(".suggestions"))
    assert reader.texts("#terms tbody tr") == []


def test_a_term_that_a_filter_hides_is_not_called_absent(reader, report):
    reader.open(report)
    reader.select("#sign", "Positive")
    reader.search("recall")
    assert reader.text("#search-notes").startswith("The filters hide “recall")
    reader.click("#search-notes button")
    assert reader.texts("#terms tbody a")[0].startswith("recall")


@pytest.mark.slow
def test_sorting_filtering_and_paging_survive_a_reload(reader, report, monthly_home):
    sql = "SELECT polarity FROM fuzzy_dictionary WHERE month = ? AND polarity < 0 ORDER BY 1"
    polarities = [float(f"{value:.3f}") for (value,) in rows(monthly_home, sql, MONTH)]
    reader.open(report)
    reader.select("#sign", "Negative")
    for button in ("[data-key=polarity] button", "[data-key=polarity] button", "#next", "nav [href='#bins']"):
        reader.click(button)
    reader.reload()
    assert reader.numbers("#terms tbody td:nth-child(2)") == polarities[15:30]
    reader.search("fell")
    reader.reload()
    assert [reader.one(box).get_property("value") for box in ("#search", "#sign")] == ["fell", "-1"]


def test_table_1_leads_to_a_stocks_prices(reader, report):
    reader.open(report)
    ticker = reader.texts("#news-per-stock tbody th")[-1]
    reader.click("#news-per-stock tbody tr:last-child a")
    assert reader.one("#stock").get_property("value") == ticker
    assert ticker in reader.one("#price-chart").get_attribute("aria-label")
    reader.open(report, "#stock=OTHER")
    assert "polarity report --stock OTHER" in reader.text("#moves")


def test_the_charts_follow_the_theme(reader, report):
    reader.open(report, "#theme=light")
    grid = "plot.model.center[1].grid_line_color"
    page, lines = (
        reader.one("html").value_of_css_property("background-color"),
        reader.chart("#price-chart", grid),
    )
    reader.click("#theme")
    assert reader.one("html").value_of_css_property("background-color") != page
    reader.wait_for(lambda: reader.chart("#price-chart", grid) != lines)


def test_a_phone_with_a_keyboard(reader, report):
    reader.open(report, width=360)
    assert reader.run("return document.documentElement.scrollWidth") <= 360
    reader.search("recall" + Keys.ENTER)
    assert reader.driver.switch_to.active_element == reader.one("#term-name")
    assert reader.one("#term").get_property("scrollWidth") <= 360
    ActionChains(reader.driver).send_keys(Keys.ESCAPE).perform()
    reader.wait_for(lambda: "term=" not in reader.driver.current_url)
    assert reader.driver.switch_to.active_element == reader.one("#search")


def test_without_scripts_the_summary_and_the_strongest_terms_read(browser_name, report):
    with start_browser(browser_name, scripts=False) as driver:
        driver.get(report.as_uri())
        text = driver.find_element("tag name", "body").text
    for part in ("Made-up data", "Bad news", "What changed since", "Top negative terms", "need JavaScript"):
        assert part in text
    assert re.search(r"recall\D*−0\.\d{3}", text)
    assert "Choose a term" not in text


@pytest.fixture(scope="module")
def tiny_report(build_home, tmp_path_factory):
    home = create_home(tmp_path_factory.mktemp("tiny") / "home")
    store_market(home, made_up_market(1, date(2023, 1, 1), date(2023, 1, 20)))
    build_home(home, "paper")
    return write_report(home)


def test_a_report_of_a_few_days_has_no_terms_and_has_dates_on_its_axis(reader, tiny_report):
    reader.open(tiny_report)
    assert reader.text("#found") == "No term had enough evidence yet."
    assert "too small" in reader.text("#verdict")
    assert "polarity build --until" in reader.texts("#verdict code")
    dates = reader.chart("#price-chart", "[...plot.model.below[0].major_label_overrides.values()]")
    assert sum(bool(re.fullmatch(r"\d+ Jan 2023", label)) for label in dates) >= 3


@pytest.fixture(scope="module")
def hostile_report(build_home, tmp_path_factory):
    """Every headline and name, and a term, has markup. Links are scripts, but for those about approvals."""
    home = create_home(tmp_path_factory.mktemp("hostile") / "home")
    store_market(home, made_up_market(10))
    build_home(home, "paper")
    with writing(home) as con:
        con.execute(
            "UPDATE news SET title = $1, link = if(title LIKE '%approval%', $2, 'javascript:window.ran=1')",
            [MARKUP, SAFE_LINK],
        )
        con.execute("UPDATE listings SET name = $1", ["\u202e" + MARKUP])
        con.execute("UPDATE fuzzy_dictionary SET text = $1 WHERE term = 'recall'", [MARKUP])
        publish(con, home)
    return write_report(home)


def test_hostile_text_stays_text(reader, hostile_report):
    reader.open(hostile_report)
    assert reader.texts("#news-per-stock td")[0] == reader.texts("#moves .headline")[0] == MARKUP
    assert MARKUP in reader.one("#stock option").get_property("text")
    assert "\u202e" not in reader.driver.page_source
    assert MARKUP[:80] in tooltip_of_a_move(reader)

    reader.click("#all-top-terms")
    reader.click("#top-terms [href='#term=recall']")
    assert reader.text("#term-name") == reader.texts("#news-for .headline")[0] == MARKUP
    assert reader.all("#news-for .headline a, img, main b, dialog b, [href^=javascript]") == []
    assert reader.run("return window.ran") is None
    reader.open(hostile_report, "#term=approval")
    assert reader.one("#news-for .headline a").get_dom_attribute("href") == SAFE_LINK
    reader.open(hostile_report, f"#term={quote(MARKUP)}x&search={quote(MARKUP)}&stock={quote(MARKUP)}")
    assert reader.all("img, main b, dialog b") == []


def tooltip_of_a_move(reader):
    reader.run("arguments[0].scrollIntoView({block: 'center'})", reader.one("#price-chart"))
    moves, box = "plot.model.renderers.at(-1).data_source.data", "plot.el.getBoundingClientRect()"
    x = reader.chart("#price-chart", f"{box}.x + plot.frame.x_scale.compute({moves}.time[0])")
    y = reader.chart("#price-chart", f"{box}.y + plot.frame.y_scale.compute({moves}.close[0])")
    pointer = ActionChains(reader.driver)
    pointer.w3c_actions.pointer_action.move_to_location(round(x), round(y))
    pointer.perform()
    texts = """const inside = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
            each.matches(".bk-tooltip-content") ? [each.textContent] :
            each.shadowRoot ? inside(each.shadowRoot) : []);
        return inside(document).join("")"""
    return reader.wait_for(lambda: reader.run(texts))


def test_the_policy_stops_a_script_that_got_into_the_page(reader, hostile_report, tmp_path):
    tampered = tmp_path / "tampered.html"
    tampered.write_bytes(
        hostile_report.read_bytes().replace(b"<body>", b"<body><script>window.ran=1</script>")
    )
    reader.driver.get(tampered.as_uri())
    reader.wait_for(lambda: reader.all("body[data-drawn]"))
    assert reader.run("return window.ran") is None
    reader.errors.clear()
