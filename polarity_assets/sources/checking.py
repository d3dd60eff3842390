"""Asks a source once, and sets the shape of its reply against the one expected.

A row may be pasted into a bug report, so it holds counts and the names of fields, and no address or text.
"""

import json
import re
from typing import NamedTuple

from curl_cffi import Response

from polarity_assets.sources.catalogue import PRICES, Task
from polarity_assets.sources.fetched import Fetched
from polarity_assets.sources.fetching import described
from polarity_assets.sources.web import Hosts

_FEED = ("RSS or Atom", ("title", "date"))
_EXPECTED = {
    PRICES: ("JSON with chart.result", ("close", "adjusted close")),
    "yahoo news": ("RSS", ("title", "date", "time", "link")),
    "google news": ("RSS", ("title", "date", "link", "publisher")),
    "google history": ("RSS", ("title", "date", "link", "publisher")),
    "alpaca history": ("JSON with news", ("headline", "created_at", "updated_at")),
}
# Long or mixed strings are left out of an outline, since a key could be among them.
_FIELD_NAME = re.compile(r"[A-Za-z_]{1,24}")
_MEDIA_TYPE = re.compile(r"(?:text|application)/[a-z+.-]{1,24}")


class SourceCheck(NamedTuple):
    source: str
    ticker: str
    works: bool
    result: str
    reply: str
    expected: str


def check(task: Task, hosts: Hosts) -> SourceCheck:
    hosts.this_thread.last_response = None
    try:
        fetched = next(task.fetch())
    except Exception as error:
        fetched = Fetched(error=described(error))
    layout, fields = _EXPECTED.get(task.origin.source, _FEED)
    problem = fetched.error or _problem(fetched, fields)
    found = f"{len(fetched.bars)} closes" if fetched.bars else f"{len(fetched.news)} news items"
    reply = _outline(hosts.this_thread.last_response)
    if fetched.shape:
        counts = ", ".join(f"{field} {fetched.shape.fields.get(field, 0)}" for field in fields)
        reply += f"; {fetched.shape.entries} entries: {counts}"
    expected = f"HTTP 200, {layout}; entries with {', '.join(fields)}"
    return SourceCheck(*task.origin, not problem, problem or found, reply, expected)


def _problem(fetched: Fetched, fields: tuple[str, ...]) -> str | None:
    shape = fetched.shape
    if not shape or not shape.entries:
        return "it answered with no items. That can be a quiet stock, or a source that holds its news back"
    if lacking := [field for field in fields if shape.fields.get(field, 0) <= shape.entries / 2]:
        return f"most entries have no {' and no '.join(lacking)}"
    if not fetched.news and not fetched.bars:
        return "none of its items was kept. Check that the stocks have the names that headlines use"
    return None


def _outline(response: Response | None) -> str:
    if response is None:
        return "none"
    media_type = _MEDIA_TYPE.match(response.headers.get("Content-Type") or "")
    parts = [f"HTTP {response.status_code}", media_type[0] if media_type else ""]
    parts += [f"{len(response.content):,} bytes", _layout(response.content)]
    if "//consent." in str(response.url):
        parts.append("a page that asks for consent to cookies")
    return ", ".join(filter(None, parts))


def _layout(content: bytes) -> str:
    try:
        return f"JSON {_keys(json.loads(content), depth=2)}".strip()
    except ValueError, RecursionError:
        root = re.search(rb"<(rss|feed|rdf:RDF|html)\b", content[:2000], re.IGNORECASE)
        return f"<{root[1].decode()}>" if root else ""


def _keys(value: object, depth: int) -> str:
    if not isinstance(value, dict) or not depth:
        return ""
    names = [name for name in value if _FIELD_NAME.fullmatch(name)][:6]
    return "{" + ", ".join(name + _keys(value[name], depth - 1) for name in names) + "}"
