from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.sources.feed_items import parse_feed
from polarity_assets.sources.fetched import Days, Item
from polarity_assets.sources.history import missing_windows
from polarity_assets.sources.web import SourceError


def items_of(item):
    return parse_feed(
        f"<rss version='2.0'><channel><item>{item}</item></channel></rss>".encode(), "wire"
    ).items


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("Mon, 03 Jun 2024 17:45:00 GMT", datetime(2024, 6, 3, 17, 45)),
        ("Mon, 03 Jun 2024 17:45:00 CEST", datetime(2024, 6, 3, 15, 45)),
        ("Mon, 03 Jun 2024 17:45 BST", datetime(2024, 6, 3, 16, 45)),
        ("Mon, 03 Jun 2024 17:45:00 EDT", datetime(2024, 6, 3, 21, 45)),
        ("Tue, 04 Jun 2024 01:00:00 +0900", datetime(2024, 6, 3, 16)),
        ("2024-06-03T17:45:00.123+02:00", datetime(2024, 6, 3, 15, 45)),
        ("2024-06-03T17:45:00Z", datetime(2024, 6, 3, 17, 45)),
        ("Mon, 03 Jun 2024 17:45:00 IST", None),
        ("2024-06-03 17:45:00", None),
        ("2024-06-03", None),
    ],
)
def test_a_time_counts_only_where_its_zone_is_known(written, moment):
    (item,) = items_of(f"<title>News</title><pubDate>{written}</pubDate>")
    assert (item.published_on, item.published_at) == (date(2024, 6, 3), moment)


@pytest.mark.parametrize("stamp", ["", "<pubDate>soon</pubDate>", "<pubDate>1970-01-01T00:00:00Z</pubDate>"])
def test_an_item_without_a_real_date_is_left_out(stamp):
    assert items_of(f"<title>News</title>{stamp}") == []


def test_atom_is_read_as_plain_text_with_web_links_only():
    feed = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Profit &lt; plan at AT&amp;T</title>
        <updated>2024-06-03T10:00:00Z</updated><link href="javascript:void(0)"/>
        <content type="html">&lt;p&gt;Sales &amp;amp; costs&lt;/p&gt;&lt;p&gt;rose&lt;/p&gt;</content>
        </entry></feed>"""
    assert parse_feed(feed.encode(), "wire").items == [
        Item(
            date(2024, 6, 3),
            datetime(2024, 6, 3, 10),
            "Profit < plan at AT&T",
            "Sales & costs rose",
            None,
            "wire",
        )
    ]


def test_untidy_xml_is_read():
    assert (
        items_of("<title>Smith & Sons rise</title><pubDate>2024-06-03</pubDate>")[0].title
        == "Smith & Sons rise"
    )


@given(
    st.lists(
        st.sampled_from(["<title>", "</title>", "&#99999999999;", "&#xD800;", "<![CDATA[", "é", "<", "&"])
    )
)
def test_broken_markup_gives_storable_text_or_a_source_error(pieces):
    try:
        items = items_of(f"<pubDate>2024-06-03</pubDate><title>a{''.join(pieces)}</title>")
    except SourceError:
        return
    assert all(item.title.encode() for item in items)


def test_missing_days_are_grouped_by_month_newest_first():
    wanted = Days(date(2024, 1, 20), date(2024, 3, 3))
    assert missing_windows([wanted], [Days(date(2024, 2, 5), date(2024, 2, 27))]) == [
        Days(date(2024, 3, 1), date(2024, 3, 3)),
        Days(date(2024, 2, 28), date(2024, 2, 29)),
        Days(date(2024, 2, 1), date(2024, 2, 4)),
        Days(date(2024, 1, 20), date(2024, 1, 31)),
    ]
