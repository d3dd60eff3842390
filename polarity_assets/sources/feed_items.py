"""Turns the bytes of an RSS or Atom feed into news items."""

import re
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from typing import Any, NamedTuple
from xml.sax import SAXException

import feedparser
from bs4 import BeautifulSoup
from feedparser.datetimes.rfc822 import timezone_names
from feedparser.encodings import convert_to_utf8

from polarity_assets.safe_text import web_link
from polarity_assets.sources.fetched import Item, Shape, utc_now
from polarity_assets.sources.files.zones import written_zone
from polarity_assets.sources.web import SourceError

CLOCK_SKEW = timedelta(hours=1)
EARLIEST = date(1980, 1, 1)
LONGEST_TITLE = 2_000

_ZONE = re.compile(r"\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:(?:GMT)?[+-]\d\d:?\d\d|(?P<name>[A-Z]{1,4})\b)")
_LAST_TAG = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")


class ParsedFeed(NamedTuple):
    items: list[Item]
    shape: Shape

    @property
    def entries(self) -> int:
        """How many the feed held, usable or not."""
        return self.shape.entries

    @property
    def note(self) -> str | None:
        left_out = self.entries - len(self.items)
        return f"{left_out} items left out: no usable text or date, or a future date" if left_out else None


def parse_feed(content: bytes, feed_name: str) -> ParsedFeed:
    content = convert_to_utf8({}, content, {})
    # feedparser drops only some declarations, and a long entity used often fills the memory.
    if b"<!ENTITY" in content:
        raise SourceError("the feed declares XML entities, which are not expanded")
    try:
        feed = feedparser.parse(BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    except ValueError, OverflowError:  # A character reference that is no character.
        raise SourceError("the feed could not be read") from None
    if not feed.get("version"):
        raise SourceError("the reply is not an RSS or Atom feed")
    # Untidy XML is common and can be read. But half a headline would be stored as a new item.
    if isinstance(feed.get("bozo_exception"), SAXException) and not _LAST_TAG.search(content):
        raise SourceError("the feed was cut short")
    items = [item for entry in feed.entries if (item := _item(entry, feed_name))]
    fields = {
        "title": sum(bool(entry.get("title") or entry.get("summary")) for entry in feed.entries),
        "date": len(items),
        "time": sum(item.published_at is not None for item in items),
        "link": sum("link" in entry for entry in feed.entries),
        "publisher": sum("source" in entry for entry in feed.entries),
    }
    return ParsedFeed(list(filter(is_usable, items)), Shape(len(feed.entries), fields))


def is_usable(item: Item) -> bool:
    now = utc_now()
    # It is already tomorrow in the east.
    latest = now + (CLOCK_SKEW if item.published_at else timedelta(hours=14))
    has_text = bool(item.title or item.body) and len(item.title) <= LONGEST_TITLE
    return has_text and item.published_on >= EARLIEST and item.moment <= latest


def html_text(html: str) -> str:
    return BeautifulSoup(f"<p>{html}</p>", "lxml").get_text(" ") if "<" in html or "&" in html else html


def _item(entry: Any, feed_name: str) -> Item | None:
    field = "published" if entry.get("published_parsed") else "updated"
    if f"{field}_parsed" not in entry or not entry[f"{field}_parsed"]:
        return None
    try:
        published_on, published_at = _when(entry[field], datetime(*entry[f"{field}_parsed"][:6]))
    except ValueError, OverflowError:
        return None
    return Item(
        published_on,
        published_at,
        _text(entry.get("title_detail")),
        _text(entry.get("summary_detail") or next(iter(entry.get("content", [])), None)),
        web_link(entry.get("link")),
        entry.get("source", {}).get("title") or feed_name,
    )


def _when(written: str, parsed: datetime) -> tuple[date, datetime | None]:
    """A time of day counts only where its zone is known."""
    zone = _ZONE.search(written.upper())
    if zone and (not zone["name"] or zone["name"].lower() in timezone_names):
        return parsed.date(), parsed
    # feedparser reads a name that it does not know as UTC.
    offset = written_zone(zone["name"]) if zone else None
    if not offset or offset[0] not in "+-":
        return parsed.date(), None
    moment = datetime.fromisoformat(f"{parsed}{offset}").astimezone(UTC).replace(tzinfo=None)
    return moment.date(), moment


def _text(detail: Any) -> str:
    if not detail:
        return ""
    return " ".join((html_text(detail.value) if "html" in detail.type else detail.value).split())
