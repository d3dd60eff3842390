"""What an import read and stored, and the lines that say so."""

from dataclasses import dataclass, field
from datetime import date

from polarity_assets.ingest.loading import Stored
from polarity_assets.ingest.matching import Matches
from polarity_assets.ingest.stock_notes import listed


@dataclass
class ImportSummary:
    name: str
    rows: int = 0
    """The readable ones. A news item or a row of prices counts once for each of its stocks."""
    unreadable: int = 0
    matches: Matches = field(default_factory=Matches)
    copies: int = 0
    """The further rows made for items that were matched to several stocks."""
    tickers: list[str] = field(default_factory=list)
    dates: tuple[date, date] | None = None
    columns_used: list[dict[str, str]] = field(default_factory=list)
    """One entry for each different layout among the files."""
    stored: Stored = field(default_factory=lambda: Stored(0, 0, {}))
    notes: list[str] = field(default_factory=list)
    """On exchanges and on news without prices, as the home stands after the import."""


def describe(summary: ImportSummary, dry_run: bool = False) -> list[str]:
    added, changed, left_out = summary.stored
    tickers = listed(summary.tickers)
    lines = [f"Read {counted(summary.rows + summary.unreadable, 'row')} from {summary.name}."]
    lines.append(f"  Stocks:   {len(summary.tickers):,} ({tickers})" if tickers else "  Stocks:   none")
    if summary.dates:
        lines.append(f"  Dates:    {summary.dates[0]} to {summary.dates[1]}")
    for used in summary.columns_used[:5]:
        lines.append("  Columns:  " + ", ".join(f"{role} = {name}" for role, name in used.items()))
    if (matches := summary.matches).items:
        unknown = listed([name[:40] for name, _ in matches.unknown_names.most_common(6)])
        lines.append(
            f"  Matched:  {matches.matched:,} of {counted(matches.items, 'item')} to the home's stocks"
            + (f"; not among them: {unknown}" if unknown else "")
        )
    reasons = left_out | {"unreadable": summary.unreadable}
    lines.append(
        f"  Left out: {', '.join(f'{n:,} {reason}' for reason, n in reasons.items() if n) or 'none'}"
    )
    same = summary.rows + summary.copies - added - changed - sum(left_out.values())
    counts = f"{added:,} new, {changed:,} changed, {max(same, 0):,} already there"
    lines.append(f"Dry run, so nothing was stored: {counts}." if dry_run else f"Stored: {counts}.")
    return [*lines, *summary.notes]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
