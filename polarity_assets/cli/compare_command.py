"""polarity compare"""

from pathlib import Path
from typing import Any

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option, reading_options
from polarity_assets.cli.output import print_rows
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.sources.files.options import ReadOptions

_NEWS_COLUMNS = ("ticker", "published_on", "move", "headline")


@click.command()
@click.argument("lexicon", type=click.Path(allow_dash=True))
@click.option("--top", type=click.IntRange(1, 10**9), metavar="N", help="Only the N strongest. Default: all.")
@as_of_option
@format_option
@reading_options
@home_option
def command(
    lexicon: str,
    top: int | None,
    as_of: str | None,
    output_format: str,
    reading: ReadOptions,
    home_path: Path,
) -> None:
    """List the terms on which the market disagrees with a word list, with the evidence."""
    from polarity_assets.api.scorers import chosen_dictionary, is_built
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.scoring.comparison import SharedTerm, shared_terms
    from polarity_assets.sources.files.lexicons import read_lexicon

    home, entries = chosen_home(home_path), read_lexicon(lexicon, reading)
    shared = shared_terms(chosen_dictionary(home, as_of), entries)
    opposed = [each for each in shared if each.disagrees]
    clear = [each for each in opposed if each.is_clear]
    shown = clear[:top]
    news = _top_news(home, as_of, [each.term for each in shown]) if home and is_built(home) and shown else {}
    rows = [(*each, *news.get(each.term, [None] * len(_NEWS_COLUMNS))) for each in shown]
    print_rows(SharedTerm._fields + _NEWS_COLUMNS, rows, output_format)
    log.info(
        f"The list's {len(entries):,} entries match {len(shared):,} terms of the dictionary. "
        f"Clearly of the opposite sign: {len(clear):,}. "
        f"Not shown, since their interval holds zero: {len(opposed) - len(clear):,}."
    )


def _top_news(home: HomeFolder, as_of: str | None, terms: list[str]) -> dict[str, list[Any]]:
    """Of the items that hold each term, the one that did most for its polarity."""
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.warehouse.sql import run_model

    with reading_month(home, as_of) as (con, month):
        pairs = [[term, term] for term in terms]
        headlines = run_model(con, "scoring/term_headlines", month=month, pairs=pairs)
        return {term: news for term, *news in headlines.fetchall()}
