"""`polarity score` as a whole process, with the starter, beside a vaderSentiment script."""

import csv
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from benchmarks.measure import CHECKOUT, POLARITY, data_path, hardware, print_row, skippable, time_process

ROWS = 1_000_000
VADER = [sys.executable, "-X", "utf8", CHECKOUT / "benchmarks" / "peer_scripts" / "vader_file.py"]


def write_headlines(path: Path, rows: int) -> Path:
    """The start of one real title with the end of another, so that hardly two texts are the same."""
    column = pq.read_table(data_path("reuters-headlines", "news.parquet"))["title"]
    titles = [title.split() for title in column.unique().to_pylist() if title]
    starts, ends = [" ".join(words[:5]) for words in titles], [" ".join(words[5:]) for words in titles]
    choice = random.Random(0).choice
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        writer.writerows((number, f"{choice(starts)} {choice(ends)}") for number in range(rows))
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
            print_row(f"score --file, {ROWS:,} rows, as {output_format}", ours, "vaderSentiment", vader)
        # The peak memory of these shows whether it is constant.
        for rows in (100, 4 * ROWS):
            ours = time_process(
                [*POLARITY, "score", "--file", write_headlines(file, rows), "--format", "csv"]
            )
            print_row(f"score --file, {rows:,} rows, as csv", ours)


if __name__ == "__main__":
    print(hardware())
    main()
