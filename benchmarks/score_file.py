"""`polarity score` as a whole process, with the starter, beside a vaderSentiment script."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import CHECKOUT, POLARITY, data_path, hardware, print_row, skippable, time_process

ROWS = 1_000_000
VADER = [sys.executable, "-X", "utf8", CHECKOUT / "benchmarks" / "peer_scripts" / "vader_file.py"]


def write_headlines(path: Path, rows: int) -> Path:
    """The start of one real title with the end of another, so that hardly two texts are the same."""
    duckdb.sql(
        """WITH titles AS (
            SELECT row_number() OVER (ORDER BY title) - 1 AS place, string_split(title, ' ') AS words
            FROM (SELECT DISTINCT title FROM read_parquet($news) WHERE title <> '')
        )
        SELECT id, array_to_string(starts.words[:5] || ends.words[6:], ' ') AS text
        FROM range($rows) AS ids (id)
        INNER JOIN titles AS starts ON starts.place = hash(id) % (SELECT count(*) FROM titles)
        INNER JOIN titles AS ends ON ends.place = hash(-id) % (SELECT count(*) FROM titles)""",
        params={"news": str(data_path("reuters-headlines", "news.parquet")), "rows": rows},
    ).write_csv(str(path))
    return path


@skippable("score --file")
def main() -> None:
    print_row('score "text", cold', min(time_process([*POLARITY, "score", "Profit rose"]) for _ in range(3)))
    with TemporaryDirectory() as folder:
        file = write_headlines(Path(folder, "headlines.csv"), ROWS)
        vader = time_process([*VADER, file])
        for output_format in ("csv", "json", "table"):
            ours = time_process([*POLARITY, "score", "--file", file, "--format", output_format])
            assert ours.result.count("\n") > ROWS
            print_row(f"score --file, {ROWS:,} rows, as {output_format}", ours, "vaderSentiment", vader, 5)
        # The peak memory of these shows whether it is constant.
        for rows in (100, 4 * ROWS):
            ours = time_process(
                [*POLARITY, "score", "--file", write_headlines(file, rows), "--format", "csv"]
            )
            print_row(f"score --file, {rows:,} rows, as csv", ours)


if __name__ == "__main__":
    print(hardware())
    main()
