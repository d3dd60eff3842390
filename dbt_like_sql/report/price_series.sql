-- One row per charted stock, most news first. Its days since 1970 and its adjusted closes, as whole
-- $price_step steps of their logarithm, are each given as the change from the one before, which packs small.
WITH closes AS (
    SELECT
        ticker,
        date,
        date - DATE '1970-01-01' AS day,
        round(ln(adj_close) / $price_step)::INTEGER AS level,
        day - lag(day, 1, 0) OVER by_date AS days,
        level - lag(level, 1, 0) OVER by_date AS steps
    FROM prices
    SEMI JOIN charted_stocks USING (ticker)
    WHERE date BETWEEN $first_day AND $cutoff AND adj_close > 0
    WINDOW by_date AS (PARTITION BY ticker ORDER BY date)
)

SELECT ticker, stocks.name, list(days ORDER BY date) AS days, list(steps ORDER BY date) AS steps
FROM closes
INNER JOIN charted_stocks AS stocks USING (ticker)
GROUP BY ticker, stocks.name, stocks.items
ORDER BY stocks.items DESC, ticker
