"""Adds vaderSentiment's score and a label to each row of a CSV file, as a user would script it."""

import csv
import sys
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

analyzer, writer = SentimentIntensityAnalyzer(), csv.writer(sys.stdout)
with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
    rows = csv.reader(file)
    header = next(rows)
    text = header.index("text")
    writer.writerow([*header, "score", "label"])
    for row in rows:
        score = analyzer.polarity_scores(row[text])["compound"]
        writer.writerow(
            [*row, score, "positive" if score >= 0.05 else "negative" if score <= -0.05 else "neutral"]
        )
