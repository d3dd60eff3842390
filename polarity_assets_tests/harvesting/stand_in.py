"""A loopback server that answers as Yahoo, Google News and Alpaca are reported to, faults included."""

import hashlib
import json
import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

ALPACA_KEY = {"APCA_API_KEY_ID": "made-up-key-id", "APCA_API_SECRET_KEY": "made-up-secret"}


class Story(NamedTuple):
    at: datetime
    title: str
    link: str = "https://example.com/story"
    publisher: str = "Made-up Wire"


class Reply(NamedTuple):
    body: object = b""
    """Bytes, or an iterator of them that is sent as it comes."""
    status: int = 200
    headers: tuple = ()


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    at: float


def rss(stories):
    items = "".join(
        f"<item><title>{escape(story.title)}</title><link>{escape(story.link)}</link>"
        f"<pubDate>{format_datetime(story.at.replace(tzinfo=UTC), usegmt=True)}</pubDate>"
        f"<source url='https://example.com'>{escape(story.publisher)}</source></item>"
        for story in stories
    )
    return f"<rss version='2.0'><channel><title>News</title>{items}</channel></rss>".encode()


class StandIn(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.now = datetime.max  # Nothing later than this has happened yet.
        self.delay = 0.0
        self.stories = defaultdict(list)  # By ticker, oldest first.
        self.searchable = defaultdict(list)  # By the first name in a search.
        self.closes = defaultdict(dict)  # As they were quoted, by ticker and day.
        self.splits = defaultdict(dict)
        self.dividends = defaultdict(dict)
        self.facts = defaultdict(dict)
        self.volumes = defaultdict(dict)
        self.misadjusted = defaultdict(dict)  # By ticker and day: how many times that day's split is applied.
        self.false_dividends = defaultdict(dict)  # As Yahoo applies them, in place of the listed ones.
        self.edited = {}  # By title: when Alpaca's text last changed.
        self.search_limit = 100
        self.ignores_dates = False
        self.scripted = {}  # By path: a function of the request. Its Reply, if any, replaces the usual one.
        self.requests = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""

    def settings(self, **sources):
        """A home's settings, with every source pointed here and no waiting."""
        paths = {
            "yahoo_prices": "",
            "yahoo_news": "/yahoo",
            "google_news": "/google",
            "alpaca_news": "/alpaca",
        }
        chosen = {f"addresses.{name}": self.address + path for name, path in paths.items()}
        chosen |= {"requests.per_second": 1000, "requests.retries": 0}
        chosen |= {name.replace("__", "."): value for name, value in sources.items()}
        return {f"sources.{name}": value for name, value in chosen.items()}

    def asked(self, path):
        return [request for request in self.requests if request.path.startswith(path)]

    def answer(self, request):
        self.requests.append(request)
        time.sleep(self.delay)
        if reply := self.scripted.get(request.path, lambda _: None)(request):
            return reply
        if request.path.startswith("/v8/finance/chart/"):
            return self._chart(request.path.rpartition("/")[2], request.query)
        routes = {"/yahoo": self._yahoo, "/google": self._google, "/alpaca": self._alpaca}
        if request.path in routes:
            return routes[request.path](request)
        if request.path.endswith("/getcrumb"):
            return Reply(b"crumb")
        # As in the EU, where Yahoo withholds its A3 cookie until the user consents.
        return Reply(status=404, headers=(("Set-Cookie", "GUCS=made-up; Path=/"),))

    def _yahoo(self, request):
        body = rss([story for story in self.stories[request.query["s"]] if story.at <= self.now][:-21:-1])
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        is_same = request.headers.get("if-none-match") == etag
        return Reply(status=304) if is_same else Reply(body, headers=(("ETag", etag),))

    def _google(self, request):
        search = request.query["q"]
        stories = self.searchable[re.search('"(.*?)"', search)[1]]
        if window := re.search(r"after:(\S+) before:(\S+)", search):
            after, before = map(datetime.fromisoformat, window.groups())
            before += timedelta(hours=8)  # It is not strictly exclusive.
            if self.ignores_dates or len(search) > 200:
                after, before, stories = datetime.min, datetime.max, stories[::-1]
            midnight = {"hour": 8, "minute": 0, "second": 0}
            stories = [
                one._replace(at=one.at.replace(**midnight)) for one in stories if after <= one.at < before
            ]
        else:
            stories = [one for one in stories if one.at >= datetime.now() - timedelta(days=2)]
        stories = stories[: self.search_limit]
        return Reply(rss(one._replace(title=f"{one.title} - {one.publisher}") for one in stories))

    def _alpaca(self, request):
        if request.headers.get("apca-api-secret-key") != ALPACA_KEY["APCA_API_SECRET_KEY"]:
            return Reply(b'{"message": "forbidden"}', 403)
        start, end = (datetime.fromisoformat(request.query[name][:-1]) for name in ("start", "end"))
        stories = self.stories[request.query["symbols"]]
        stories = [one for one in stories if start <= self.edited.get(one.title, one.at) <= end]
        first = int(request.query.get("page_token", 0))
        last = first + int(request.query["limit"])
        news = [
            {
                "created_at": f"{one.at.isoformat()}Z",
                "updated_at": f"{self.edited.get(one.title, one.at).isoformat()}Z",
                "headline": escape(one.title),
                "summary": "",
                "url": one.link,
            }
            for one in stories[first:last]
        ]
        token = str(last) if last < len(stories) else None
        return Reply(json.dumps({"news": news, "next_page_token": token}).encode())

    def _chart(self, ticker, query):
        if ticker not in self.closes:
            error = {"code": "Not Found", "description": "No data found, symbol may be delisted"}
            return Reply(json.dumps({"chart": {"result": None, "error": error}}).encode(), 404)
        today = self.now.date()
        first = datetime.fromtimestamp(int(query.get("period1", 0)), UTC).date()
        quoted = {day: close for day, close in sorted(self.closes[ticker].items()) if day <= today}
        splits = {day: ratio for day, ratio in self.splits[ticker].items() if first <= day <= today}
        days = [day for day in quoted if day >= first]
        closes, adjusted = [], []
        split_factor = dividend_factor = 1.0
        for day in reversed(days):
            closes.insert(0, quoted[day] / split_factor)
            adjusted.insert(0, closes[0] * dividend_factor)
            split_factor *= splits.get(day, 1) ** self.misadjusted[ticker].get(day, 1)
            dividend_factor *= 1 - (self.dividends[ticker] | self.false_dividends[ticker]).get(day, 0)
        facts = {
            "currency": "USD",
            "instrumentType": "EQUITY",
            "exchangeTimezoneName": "UTC",
            "validRanges": [],
        }
        volumes = [self.volumes[ticker].get(day, 1000) for day in days]
        dividends = {
            str(_epoch(day)): {"date": _epoch(day), "amount": self.dividends[ticker][day] * before}
            for day, before in zip(days[1:], closes, strict=False)
            if day in self.dividends[ticker]
        }
        quote = dict.fromkeys(("open", "high", "low", "close"), closes) | {"volume": volumes}
        events = {
            str(_epoch(day)): {"date": _epoch(day), "numerator": ratio, "denominator": 1, "splitRatio": ""}
            for day, ratio in splits.items()
        }
        result = {
            "meta": facts | self.facts[ticker],
            "timestamp": [_epoch(day) for day in days],
            "events": {name: each for name, each in (("splits", events), ("dividends", dividends)) if each},
            "indicators": {"quote": [quote if days else {}], "adjclose": [{"adjclose": adjusted}]},
        }
        return Reply(
            json.dumps({"chart": {"result": [result], "error": None}}).replace("NaN", "null").encode()
        )


def _epoch(day):
    return (day - date(1970, 1, 1)).days * 86400


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(unquote(address.path), dict(parse_qsl(address.query)), headers, time.monotonic())
        reply = self.server.answer(request)
        self.send_response(reply.status)
        is_whole = isinstance(reply.body, bytes)
        for name, value in (
            ({"Content-Length": len(reply.body)} if is_whole else {}) | dict(reply.headers)
        ).items():
            self.send_header(name, str(value))
        with suppress(OSError):
            self.end_headers()
            for chunk in [reply.body] if is_whole else reply.body:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass
