"""polarity import"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from polarity_assets.cli.options import home_option
from polarity_assets.home_folder import HomeFolder
from polarity_assets.safe_text import terminal_text

if TYPE_CHECKING:
    from polarity_assets.ingest.importing import ImportSummary

KINDS = {
    "news": "Import news: ticker, date, time, title, body, link, source.",
    "prices": "Import daily closes: ticker, date, close, adj_close, split.",
    "stocks": "Import a list of stocks: ticker, name, aliases, exchange.",
}
FILES_HELP = (
    "FILES are CSV, TSV, Parquet, JSON, JSON Lines or xlsx, gzipped or not; folders; patterns; "
    "or - for standard input."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would happen, and change nothing.")


@click.group("import")
def command() -> None:
    """Load your own news, prices or stocks from files, or undo that."""


def _parse_columns(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(
                f'{pair!r} does not say its role. Write ROLE=NAME, as in close="Last price".'
            )
    return {role.strip().lower(): name for role, _, name in (pair.partition("=") for pair in pairs)}


def _add_import_command(kind: str) -> None:
    @command.command(kind, short_help=KINDS[kind], help=f"{KINDS[kind]}\n\n{FILES_HELP}")
    @click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
    @click.option("--ticker", help="The stock, for a file with no ticker column.")
    @click.option(
        "--column",
        "columns",
        metavar="ROLE=NAME",
        multiple=True,
        callback=_parse_columns,
        help='The column for a role, as in close="Last price". With no name, the role is left empty.',
    )
    @click.option("--date-format", metavar="FORMAT", help="How dates are written, such as %d/%m/%Y.")
    @click.option(
        "--timezone", metavar="ZONE", help="The zone of times that have none, such as Europe/Berlin."
    )
    @click.option("--decimal-mark", type=click.Choice([".", ","]), help="For prices such as 1.234.")
    @dry_run_option
    @home_option
    def import_kind(files: tuple[str, ...], dry_run: bool, home_path: Path, **stated: Any) -> None:
        from polarity_assets.ingest.importing import import_files
        from polarity_assets.sources.files.options import ReadOptions

        summary = import_files(
            HomeFolder.open(home_path), kind, files, ReadOptions(**stated), dry_run=dry_run
        )
        for line in _describe(summary, dry_run):
            click.echo(terminal_text(line))


for _kind in KINDS:
    _add_import_command(_kind)


@command.command()
@click.argument("kind", required=False, type=click.Choice(list(KINDS)))
@dry_run_option
@home_option
def undo(kind: str | None, dry_run: bool, home_path: Path) -> None:
    """Take back the latest import, or the latest of one kind."""
    from polarity_assets.ingest.undoing import undo_import

    undone = undo_import(HomeFolder.open(home_path), kind, dry_run=dry_run)
    click.echo(
        terminal_text(
            f"{'Would undo' if dry_run else 'Undid'} the import of {undone.kind} from {undone.files} "
            f"({undone.imported_at:%Y-%m-%d %H:%M} UTC): {_counted(undone.removed, 'row')} removed, "
            f"{undone.restored:,} restored."
        )
    )
    click.echo(
        "Dry run: nothing was changed." if dry_run else "Run `polarity build` to update the dictionary."
    )


def _describe(summary: "ImportSummary", dry_run: bool) -> list[str]:
    added, changed, left_out = summary.stored
    tickers = ", ".join(summary.tickers[:5]) + (", ..." if len(summary.tickers) > 5 else "")
    lines = [f"Read {_counted(summary.rows, 'row')} from {summary.name}."]
    lines.append(f"  Stocks:   {len(summary.tickers):,} ({tickers})" if tickers else "  Stocks:   none")
    if summary.dates:
        lines.append(f"  Dates:    {summary.dates[0]} to {summary.dates[1]}")
    for used in summary.columns_used[:5]:
        lines.append("  Columns:  " + ", ".join(f"{role} = {name}" for role, name in used.items()))
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    lines.append(f"  Left out: {reasons or 'none'}")
    same = summary.rows - added - changed - sum(left_out.values())
    counts = f"{added:,} new, {changed:,} changed, {max(same, 0):,} already there"
    return [*lines, f"Dry run, so nothing was stored: {counts}." if dry_run else f"Stored: {counts}."]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
