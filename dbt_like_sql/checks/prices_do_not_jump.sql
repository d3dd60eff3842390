-- One row per day on which an adjusted close about halved or doubled, or more: a missed split,
-- a change of unit, or a real crash.
WITH moves AS (
    SELECT ticker, date, lag(adj_close) OVER (PARTITION BY ticker ORDER BY date) AS day_before, adj_close
    FROM prices
)

SELECT * FROM moves WHERE abs(ln(adj_close / day_before)) > ln(1.8) ORDER BY date DESC, ticker
