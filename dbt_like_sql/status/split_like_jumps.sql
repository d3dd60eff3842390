-- One row per day on which a price changed by about the ratio of a split, newest first.
-- Closes alone cannot tell a split from a crash, so these are listed and never adjusted.
WITH steps AS (
    SELECT ticker, date, lag(adj_close) OVER (PARTITION BY ticker ORDER BY date) AS before, adj_close AS after
    FROM prices
),

factors AS (
    SELECT *, greatest(before / after, after / before) AS factor FROM steps
)

SELECT ticker, date, before, after
FROM factors
WHERE abs(before / after / 1.5 - 1) < 0.02 OR (factor > 1.5 AND abs(factor / round(factor) - 1) < 0.06)
ORDER BY date DESC, ticker
