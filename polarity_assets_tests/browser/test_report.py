"""The report, opened from a file as its reader would."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.report import write_report
from polarity_assets.report.limits import LIMITS
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.connections import publish, reading, writing

MARKUP = (
    "</script><script>window.ran=1</script><img src=x onerror=window.ran=1><b>@{x}{safe} $$x$$ &amp; {{7*7}}"
)
SAFE_LINK = "http://127.0.0.1:9/story?a=1&b='2'"


@pytest.fixture(scope="module")
def report(browser, built_home, tmp_path_factory):
    return write_report(built_home, tmp_path_factory.mktemp("report") / "Zoë's report.html")


@pytest.fixture
def show(page):
    """Opens a report. Any error in the page fails the test, as does anything that its policy had to block."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def open_file(path, fragment=""):
        page.goto(path.as_uri() + fragment)
        assert errors == []
        page.wait_for_selector("body[data-drawn]")

    yield open_file
    assert errors == []


def rows(home, sql, *parameters):
    with reading(home) as con:
        return con.execute(sql, parameters).fetchall()


def numbers(cells):
    return [float(text.replace("−", "-").replace(",", "")) for text in cells.all_inner_texts()]


def strongest_shares(home, term):
    """Each news item's largest share of a term, where that is in its favour."""
    sql = """SELECT arg_max(contribution, abs(contribution)) AS share, headline
        FROM term_lineage JOIN fuzzy_dictionary USING (month, term) WHERE term = ? AND kind = 'news'
        GROUP BY ticker, item_id, headline, polarity HAVING share * polarity > 0 ORDER BY abs(share) DESC"""
    return rows(home, sql, term)


def test_search_then_click_through_to_the_news(page, show, report, built_home):
    show(report)
    expect(page.get_by_role("note")).to_contain_text("Made-up data")
    expect(page.locator("#verdict")).to_contain_text("Tested on")
    for chart in ("quality-chart", "price-chart", "example-neighbourhoods", "polarity-memberships"):
        expect(page.locator(f"#{chart} canvas").first).to_be_visible()
    page.get_by_label("Search").fill(" Recalls ")
    page.locator("#terms").get_by_role("link", name="recall", exact=True).click()
    expect(page.get_by_role("dialog", name="recall")).to_be_visible()

    shares = strongest_shares(built_home, "recall")
    expected = [share for share, _ in shares[: LIMITS.headlines_for]]
    assert numbers(page.locator("#news-for .amount")) == pytest.approx(expected, rel=0.02, abs=1e-4)
    assert set(page.locator("#news-for .headline").all_inner_texts()) <= {title for _, title in shares}
    expect(page.locator("#history canvas").first).to_be_visible()

    page.get_by_role("dialog").locator(".chips a").first.click()
    expect(page.locator("#term-name")).not_to_have_text("recall")
    page.go_back()
    expect(page.locator("#term-name")).to_have_text("recall")


def test_a_disseminated_term_shows_its_sources_and_their_news(page, show, report, built_home):
    sql = """SELECT term, arg_max(source, abs(contribution)), any_value(polarity)
        FROM term_sources JOIN fuzzy_dictionary USING (month, term)
        WHERE source <> term GROUP BY term ORDER BY max(abs(contribution)) DESC, term"""
    term, source, polarity = rows(built_home, sql)[0]
    show(report, f"#term={term}")
    expect(page.locator("#sources").get_by_role("link", name=source, exact=True)).to_be_visible()
    assert sum(numbers(page.locator("#sources .number"))) == pytest.approx(polarity, abs=0.005)
    best_share, _ = strongest_shares(built_home, term)[0]
    assert numbers(page.locator("#news-for .amount"))[0] == pytest.approx(best_share, rel=0.02, abs=1e-4)


def test_sorting_and_filtering(page, show, report, built_home):
    show(report)
    polarities = [value for (value,) in rows(built_home, "SELECT polarity FROM fuzzy_dictionary ORDER BY 1")]
    shown = page.locator("#terms tbody td:nth-child(2)")
    heading = page.locator("#terms").get_by_role("button", name="Polarity")
    heading.click()
    assert numbers(shown) == pytest.approx(polarities[::-1][:15], abs=0.001)
    heading.click()
    page.get_by_role("button", name="Next").click()
    assert numbers(shown) == pytest.approx(polarities[15:30], abs=0.001)
    page.select_option("#direction", label="Positive")
    assert min(numbers(shown)) >= 0
    page.select_option("#origin", "disseminated")
    assert set(page.locator("#terms tbody td:nth-child(6)").all_inner_texts()) == {"disseminated"}
    page.get_by_label("Search").fill("qqq(")
    expect(page.locator("#found")).to_contain_text("No term matches")


def test_a_phone_with_a_keyboard(page, show, report):
    page.set_viewport_size({"width": 360, "height": 700})
    show(report)
    assert page.locator("html").evaluate("html => html.scrollWidth") == 360
    page.get_by_label("Search").press_sequentially("recall\n")
    expect(page.locator("#term-name")).to_be_focused()
    assert page.locator("#term").evaluate("dialog => dialog.scrollWidth") <= 360
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page).not_to_have_url(re.compile("term="))
    expect(page.get_by_label("Search")).to_be_focused()


def test_a_report_without_terms_says_so(page, show, home, build_home):
    store_market(home, made_up_market(1, date(2023, 1, 1), date(2023, 1, 20)))
    build_home(home, "paper")
    show(write_report(home))
    expect(page.locator("#found")).to_have_text("No term had enough evidence yet.")
    expect(page.locator("#verdict")).to_contain_text("too small")


@pytest.fixture(scope="module")
def hostile_report(browser, build_home, tmp_path_factory):
    """Every headline, name and term has markup. Links are scripts, but for those of news about approvals."""
    home = create_home(tmp_path_factory.mktemp("hostile") / "home")
    store_market(home, made_up_market(10))
    build_home(home, "paper")
    with writing(home) as con:
        con.execute(
            "UPDATE news SET title = $1, link = if(title LIKE '%approval%', $2, 'javascript:window.ran=1')",
            [MARKUP, SAFE_LINK],
        )
        con.execute("UPDATE listings SET name = $1", [MARKUP])
        for table in ("fuzzy_dictionary", "guiding_polarity", "binned_corpus", "glove_vectors"):
            con.execute(f"UPDATE {table} SET term = $1 WHERE term = 'recall'", [MARKUP])
        con.execute(
            "UPDATE analysed_news SET terms = list_transform(terms, lambda t: if(t = 'recall', $1, t))",
            [MARKUP],
        )
        publish(con, home)
    return write_report(home)


def test_hostile_text_stays_text(page, show, hostile_report):
    show(hostile_report)
    expect(page.locator("#news-per-stock td").first).to_have_text(MARKUP)
    expect(page.locator("#stock option").first).to_contain_text(MARKUP)
    expect(page.locator("#moves .headline").first).to_have_text(MARKUP)
    expect(hover_over_a_move(page)).to_contain_text(MARKUP[:80])

    page.locator("#top-terms").get_by_role("link", name=MARKUP).first.click()
    expect(page.locator("#term-name")).to_have_text(MARKUP)
    expect(page.locator("#news-for .headline").first).to_have_text(MARKUP)
    expect(page.locator("#news-for .headline a")).to_have_count(0)
    page.goto(f"{hostile_report.as_uri()}#term=approval")
    expect(page.locator("#news-for .headline a").first).to_have_attribute("href", SAFE_LINK)

    expect(page.locator("img, main b, dialog b, [href^=javascript]")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def hover_over_a_move(page):
    chart = page.locator("#price-chart")
    chart.scroll_into_view_if_needed()
    x, y = chart.evaluate(
        """place => {
            const plot = [...Bokeh.index].find(view => place.contains(view.el));
            const moves = plot.model.renderers.at(-1).data_source.data;
            const box = plot.el.getBoundingClientRect();
            const { x_scale, y_scale } = plot.frame;
            return [box.x + x_scale.compute(moves.time[0]), box.y + y_scale.compute(moves.close[0])];
        }"""
    )
    page.mouse.move(x, y)
    return page.locator(".bk-tooltip-content").first


def test_the_policy_stops_a_script_that_got_into_the_page(page, hostile_report, tmp_path):
    tampered = tmp_path / "tampered.html"
    tampered.write_bytes(
        hostile_report.read_bytes().replace(b"<body>", b"<body><script>window.ran=1</script>")
    )
    page.goto(tampered.as_uri())
    page.wait_for_selector("body[data-drawn]")
    assert page.evaluate("window.ran") is None
