-- One row: all news items, those of stocks with no prices, those stocks (the most news first), and the items
-- dated outside their stock's prices. The last few days' news may be waiting for its prices, and is not counted.
WITH spans AS (
    SELECT ticker, min(date) AS first_day, max(date) AS last_day FROM prices GROUP BY ticker
),

by_stock AS (
    SELECT
        ticker,
        count(*) AS items,
        count(first_day) > 0 AS has_prices,
        count(*) FILTER (published_on NOT BETWEEN first_day AND last_day + 4) AS outside
    FROM news
    LEFT JOIN spans USING (ticker)
    GROUP BY ticker
)

SELECT
    coalesce(sum(items), 0) AS items,
    coalesce(sum(items) FILTER (NOT has_prices), 0) AS unpriced,
    list(ticker ORDER BY by_stock.items DESC, ticker) FILTER (NOT has_prices) AS tickers,
    coalesce(sum(outside), 0) AS outside
FROM by_stock
