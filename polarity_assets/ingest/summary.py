"""What an import read and stored, and the lines that say so."""

from dataclasses import dataclass, field
from datetime import date

from polarity_assets.ingest.loading import Stored


@dataclass
class ImportSummary:
    name: str
    rows: int = 0
    """The readable ones. A news item or a row of prices counts once for each of its stocks."""
    unreadable: int = 0
    tickers: list[str] = field(default_factory=list)
    dates: tuple[date, date] | None = None
    columns_used: list[dict[str, str]] = field(default_factory=list)
    """One entry for each different layout among the files."""
    stored: Stored = field(default_factory=lambda: Stored(0, 0, {}))


def describe(summary: ImportSummary, dry_run: bool = False) -> list[str]:
    added, changed, left_out = summary.stored
    tickers = ", ".join(summary.tickers[:5]) + (", ..." if len(summary.tickers) > 5 else "")
    lines = [f"Read {counted(summary.rows + summary.unreadable, 'row')} from {summary.name}."]
    lines.append(f"  Stocks:   {len(summary.tickers):,} ({tickers})" if tickers else "  Stocks:   none")
    if summary.dates:
        lines.append(f"  Dates:    {summary.dates[0]} to {summary.dates[1]}")
    for used in summary.columns_used[:5]:
        lines.append("  Columns:  " + ", ".join(f"{role} = {name}" for role, name in used.items()))
    reasons = left_out | {"unreadable": summary.unreadable}
    lines.append(
        f"  Left out: {', '.join(f'{n:,} {reason}' for reason, n in reasons.items() if n) or 'none'}"
    )
    same = summary.rows - added - changed - sum(left_out.values())
    counts = f"{added:,} new, {changed:,} changed, {max(same, 0):,} already there"
    return [*lines, f"Dry run, so nothing was stored: {counts}." if dry_run else f"Stored: {counts}."]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
