"""Writes the report of a month's dictionary."""

from importlib.metadata import version
from pathlib import Path

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY, SUPPORT
from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf
from polarity_assets.output_file import output_path, written_whole
from polarity_assets.queries.evaluation import Evaluation, published_evaluation
from polarity_assets.report.limits import LIMITS
from polarity_assets.report.page_data import page_data
from polarity_assets.report.rendering import render_page
from polarity_assets.report.tables import paper_tables
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import LastBuild, require_last_build


def report_path(home: HomeFolder, path: Path | None) -> Path:
    """Where the report goes. A slip of the hand must not put it over a file of news."""
    path = path or home.path / "report.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise PolarityError(f"The report is a web page, so {path.name} will not do. End its name in .html.")
    return output_path(path)


def write_report(home: HomeFolder, path: Path | None = None, month: str | None = None) -> Path:
    """Writes the report of a month that has been built, by default the newest, and says where it is."""
    path = report_path(home, path)
    with reading(home) as con:
        build = require_last_build(con)
        page = _page(AsOf(con, month or build.month, build.until), build, published_evaluation(home, con))
    with written_whole(path) as partial:
        partial.write_bytes(page.encode())
    return path


def _page(as_of: AsOf, build: LastBuild, evaluation: Evaluation) -> str:
    settings = Request.repeating(build).settings
    polarity, support = POLARITY.level(settings.labels.polarity), SUPPORT.level(settings.labels.support)
    values = {
        "month": as_of.month,
        "newest_month": build.month,
        "evaluation": evaluation,
        "cutoff": as_of.cutoff,
        "method": build.method,
        "built_at": build.built_at,
        "version": version("polarity"),
        "limits": LIMITS,
        "polarity": polarity,
        "support": support,
        **paper_tables(as_of, settings.paper),
    }
    quality = [row._asdict() for row in evaluation.rows]
    return render_page(values, page_data(as_of, polarity, support) | {"quality": quality})
