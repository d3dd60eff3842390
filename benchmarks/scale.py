"""Large corpora: time and memory against size, one new day beside a full build, and 5,000 stocks.

`python -m benchmarks.scale` takes the sizes to run as arguments: 80k, 800k, 8m and wide.
"""

import sys

from benchmarks.command_runs import build, import_corpus, run, scratch_folder
from benchmarks.made_corpus import write_corpus
from benchmarks.measure import hardware, print_row
from polarity_assets.home_folder import HomeFolder

# Items, stocks and years.
CORPORA = {
    "80k": (80_000, 500, 3),
    "800k": (800_000, 500, 3),
    "8m": (8_000_000, 500, 3),
    "wide": (800_000, 5_000, 10),
}


def main(sizes: tuple[str, ...] = ("80k", "800k")) -> None:
    for size in sizes:
        items, stocks, years = CORPORA[size]
        name = f"{items:,} items, {stocks:,} stocks"
        with scratch_folder() as folder:
            data, home = folder / "data", HomeFolder(folder / "home")
            write_corpus(data, items, stocks, years)
            print_row(f"{name}: import", import_corpus(home, data))
            print_row(f"{name}: the same news again", run(home, "import", "news", data / "news.parquet"))
            published, whole = build(home)
            print_row(f"{name}: published", published)
            print_row(f"{name}: whole build", whole)
            for kind in ("news", "prices"):
                run(home, "import", kind, data / f"next-{kind}.parquet")
            day_published, day_whole = build(home)
            print_row(f"{name}: new day published", day_published, "full build", published)
            print_row(f"{name}: new day, whole", day_whole, "full build", whole)
            print(f"{name}: the store has {home.store_file.stat().st_size / 1e6:,.0f} MB", flush=True)


if __name__ == "__main__":
    print(hardware())
    main(tuple(sys.argv[1:]) or tuple(CORPORA))
