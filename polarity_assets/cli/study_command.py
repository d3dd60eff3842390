"""polarity study"""

from pathlib import Path

import click

from polarity_assets.cli.options import format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log


@click.command()
@click.argument("words", metavar="[TERM]", nargs=-1)
@click.option("--by", type=click.Choice(["score"]), help="Study bands of the point-in-time score.")
@click.option("--since", metavar="DATE", help="The first year, month or day: 2014, 2014-03 or 2014-03-17.")
@click.option("--until", metavar="DATE", help="The last year, month or day.")
@click.option("--stock", "stocks", metavar="TICKER,...", multiple=True, help="Only these stocks. Repeatable.")
@click.option("--sector", metavar="NAME", help="Only the stocks with this in their column `sector`.")
@click.option("--chart", type=Path, metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")
@format_option
@home_option
def command(
    words: tuple[str, ...],
    by: str | None,
    since: str | None,
    until: str | None,
    stocks: tuple[str, ...],
    sector: str | None,
    chart: Path | None,
    output_format: str,
    home_path: Path,
) -> None:
    """Show how prices moved from 5 sessions before a term's news to 10 after."""
    from polarity_assets.api.charts import chart_path, save_study
    from polarity_assets.api.studies import Choice, event_study
    from polarity_assets.cli.study_view import readable

    if not (words or by):
        raise click.UsageError("Name a TERM, or give --by score.")
    term, chart = " ".join(words), chart and chart_path(chart)
    study = event_study(HomeFolder.open(home_path), term, by, Choice(since, until, stocks, sector))
    shown = readable(study) if output_format == "table" else study
    print_rows(list(shown), zip(*shown.values(), strict=True), output_format)
    if chart:
        subject = f'News with "{term}"' if term else "News by its point-in-time score"
        scope = [sector, *stocks, since and f"from {since}", until and f"to {until}"]
        save_study(study, ", ".join(filter(None, [subject, *scope])), chart)
        log.info(f"Wrote {chart}.")
