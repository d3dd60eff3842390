"""Puts the template, the scripts, the chart library and the data into one file."""

import base64
import gzip
import hashlib
import json
import re
from datetime import date
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from polarity_assets.safe_text import terminal_text
from polarity_assets.wording import counted, percent, signed

_PAGE = Path(__file__).with_name("page")
# They become one module, so each may use what those before it define.
_SCRIPTS = (
    "elements", "data", "state", "charts", "search", "dictionary", "neighbours", "account", "term_charts",
    "term", "evaluation", "prices", "figures", "main",
)  # fmt: skip
# Read as files: importing bokeh would take a second, and all charts are drawn in the browser.
_CHART_LIBRARY = ("bokeh/server/static/js/bokeh.min.js", "bokeh/server/static/js/bokeh-api.min.js")
_HYPHEN_AS_MINUS = re.compile(r"(?<![\w-])-(?=\d)")


def render_page(values: dict[str, Any], data: dict[str, Any]) -> str:
    """`values` fill the template, which escapes them. `data` is for the scripts, and is never markup."""
    script = _joined([_PAGE / f"{name}.js" for name in _SCRIPTS])
    library = _joined([Path(str(distribution("bokeh").locate_file(name))) for name in _CHART_LIBRARY])
    templates = Environment(
        loader=FileSystemLoader(_PAGE), autoescape=True, undefined=StrictUndefined, finalize=_without_controls
    )
    templates.filters.update(
        whole="{:,}".format,
        counted=counted,
        signed=lambda *number: _with_minus(signed(*number)),
        percent=lambda change: _with_minus(percent(change)),
        prose=_prose,
        month_name=lambda month: f"{date.fromisoformat(f'{month}-01'):%B %Y}",
    )
    data_text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return templates.get_template("page.html.jinja").render(
        values,
        policy=_policy(script, library),
        script=Markup(script),
        packed_library=_packed(library),
        packed_data=_packed(terminal_text(data_text)),
    )


def _without_controls(value: Any) -> Any:
    """A right-to-left override in a name would reverse it, and all that follows it."""
    return terminal_text(value) if type(value) is str else value


def _with_minus(text: str) -> str:
    return _HYPHEN_AS_MINUS.sub("−", text)


def _prose(sentence: str) -> Markup:
    """A sentence that was written for the terminal, with its commands as code."""
    pieces = _with_minus(sentence).split("`")
    return Markup().join(Markup("<code>%s</code>") % p if at % 2 else p for at, p in enumerate(pieces))


def _policy(*scripts: str) -> str:
    """Only these scripts may run, and nothing may be fetched or sent."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _joined(files: list[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _packed(text: str) -> Markup:
    return Markup(base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode())
