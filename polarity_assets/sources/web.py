"""The HTTP session behind every request: libcurl, with a deadline, a size cap, a rate limit and retries.

It is curl_cffi's session because yfinance needs that one to be served by Yahoo.
"""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from curl_cffi import CurlECode, CurlError, CurlOpt, Response, Session
from pyrate_limiter import Limiter, Rate
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from polarity_assets.settings.sources import RequestLimits

FAILURES_BEFORE_GIVING_UP = 8
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


class SourceError(OSError):
    """A source gave no usable answer. The message never holds an address, which may hold a key.

    An OSError, because yfinance carries on without its optional cookie after one of those.
    """


class _PassingError(SourceError):
    """Worth another try."""


@dataclass
class _Host:
    limiter: Limiter
    quiet_until: float = 0.0
    failures_in_a_row: int = 0
    last_failure: str = ""


class Hosts:
    """What all sessions of one harvest share: each host's pace and health, and the signal to stop."""

    def __init__(self, limits: RequestLimits) -> None:
        self.limits = limits
        self.stopped = threading.Event()
        self.this_thread = threading.local()
        """Its `last_response` is for a check of the sources to describe."""
        pace = Rate(1, round(1000 / limits.per_second))
        self._hosts: dict[str, _Host] = defaultdict(lambda: _Host(Limiter(pace, buffer_ms=0)))
        self._lock = threading.Lock()

    def of(self, url: str) -> _Host:
        with self._lock:
            return self._hosts[urlsplit(url).netloc]

    def wait_for_turn(self, host: _Host) -> None:
        while not self.stopped.is_set():
            if host.failures_in_a_row >= FAILURES_BEFORE_GIVING_UP:
                raise SourceError(f"not asked, because its host kept failing ({host.last_failure})")
            quiet = host.quiet_until - time.monotonic()
            if quiet > self.limits.max_wait_seconds:
                raise SourceError("the host asked to be left alone for longer than max_wait_seconds")
            if quiet > 0:
                self.stopped.wait(quiet)
            # The host may have asked for quiet while this thread was queueing.
            elif host.limiter.try_acquire(timeout=1) and host.quiet_until <= time.monotonic():
                return
        raise SourceError("the harvest was stopped")

    def close(self) -> None:
        for host in self._hosts.values():
            host.limiter.close()


class WebSession(Session):
    """Safe to share between threads. Raises SourceError where there is no reply, or one worth retrying."""

    def __init__(self, hosts: Hosts, **options: Any) -> None:
        only_web = {CurlOpt.PROTOCOLS_STR: "http,https", CurlOpt.REDIR_PROTOCOLS_STR: "http,https"}
        options = options or {"headers": {"User-Agent": f"polarity/{version('polarity')}"}}
        super().__init__(max_redirects=5, curl_options=only_web, **options)
        self.hosts = hosts

    def request(self, method: Any, url: str, **options: Any) -> Response:  # type: ignore[override]
        host = self.hosts.of(url)
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingError),
            stop=stop_after_attempt(self.hosts.limits.retries + 1),
            wait=wait_exponential(0.5, max=self.hosts.limits.max_wait_seconds),
            sleep=self._pause,
            reraise=True,
        )
        try:
            response = retrying(self._attempt, host, method, url, options)
        except _PassingError as error:
            host.failures_in_a_row += 1
            host.last_failure = str(error)
            raise
        host.failures_in_a_row = 0
        return response

    def _pause(self, seconds: float) -> None:
        self.hosts.stopped.wait(seconds)

    def _attempt(self, host: _Host, method: Any, url: str, options: dict[str, Any]) -> Response:
        self.hosts.this_thread.last_response = None
        self.hosts.wait_for_turn(host)
        limits = self.hosts.limits
        body = bytearray()

        def receive(chunk: bytes) -> int:
            body.extend(chunk)
            if len(body) > limits.max_megabytes * 1_000_000:
                raise SourceError(f"the reply is larger than {limits.max_megabytes} MB")
            return len(chunk)

        try:
            options.update(timeout=limits.timeout_seconds, content_callback=receive)
            response = super().request(method, url, **options)
        except CurlError as error:
            raise _described(CurlECode(error.code), limits) from None
        response.content = bytes(body)
        self.hosts.this_thread.last_response = response
        if response.status_code in _PASSING_STATUSES:
            host.quiet_until = max(host.quiet_until, time.monotonic() + _retry_after(response))
            raise _PassingError(f"HTTP {response.status_code}")
        return response


def body_of(response: Response) -> bytes:
    if response.status_code != 200:
        raise SourceError(f"HTTP {response.status_code}")
    return response.content


def _retry_after(response: Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After") or "0")
    except InvalidHeader:
        return 0.0


def _described(code: CurlECode, limits: RequestLimits) -> SourceError:
    match code:
        case CurlECode.OPERATION_TIMEDOUT:
            return _PassingError(f"no whole reply within {limits.timeout_seconds:g} s")
        case CurlECode.PARTIAL_FILE:
            return _PassingError("the reply was cut short")
        case CurlECode.UNSUPPORTED_PROTOCOL:
            return SourceError("it leads to an address that is not http or https")
        case CurlECode.TOO_MANY_REDIRECTS:
            return SourceError("too many redirects")
    return _PassingError(f"the connection failed: {code.name.lower().replace('_', ' ')}")
