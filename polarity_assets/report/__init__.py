"""The self-contained HTML report."""

from polarity_assets.report.writing import report_path, write_report

__all__ = ["report_path", "write_report"]
