-- One row per stock with prices: its last one's date, and whether the home's other data has left it behind.
-- No exchange closes for two weeks, so such a stock was delisted, or its prices are no longer brought in.
WITH last_dates AS (
    SELECT ticker, max(date) AS last_price_on FROM prices GROUP BY ticker
)

SELECT
    ticker,
    last_price_on,
    last_price_on + 14 < greatest(max(last_price_on) OVER (), (SELECT max(published_on) FROM news)) AS has_stopped
FROM last_dates
