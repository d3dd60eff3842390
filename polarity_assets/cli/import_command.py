"""polarity import"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarity_assets.cli.options import home_option, reading_options
from polarity_assets.home_folder import HomeFolder
from polarity_assets.safe_text import terminal_text

if TYPE_CHECKING:
    from polarity_assets.sources.files.options import ReadOptions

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


def _add_import_command(kind: str) -> None:
    @command.command(kind, short_help=KINDS[kind], help=f"{KINDS[kind]}\n\n{FILES_HELP}")
    @click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
    @reading_options
    @dry_run_option
    @home_option
    def import_kind(files: tuple[str, ...], reading: ReadOptions, dry_run: bool, home_path: Path) -> None:
        from polarity_assets.ingest.importing import import_files
        from polarity_assets.ingest.summary import describe

        summary = import_files(HomeFolder.open(home_path), kind, files, reading, dry_run=dry_run)
        for line in describe(summary, dry_run):
            click.echo(terminal_text(line))


for _kind in KINDS:
    _add_import_command(_kind)


@command.command()
@click.argument("kind", required=False, type=click.Choice(list(KINDS)))
@dry_run_option
@home_option
def undo(kind: str | None, dry_run: bool, home_path: Path) -> None:
    """Take back the latest import, or the latest of one kind."""
    from polarity_assets.ingest.summary import counted
    from polarity_assets.ingest.undoing import undo_import

    undone = undo_import(HomeFolder.open(home_path), kind, dry_run=dry_run)
    click.echo(
        terminal_text(
            f"{'Would undo' if dry_run else 'Undid'} the import of {undone.kind} from {undone.files} "
            f"({undone.imported_at:%Y-%m-%d %H:%M} UTC): {counted(undone.removed, 'row')} removed, "
            f"{undone.restored:,} restored."
        )
    )
    click.echo(
        "Dry run: nothing was changed." if dry_run else "Run `polarity build` to update the dictionary."
    )
