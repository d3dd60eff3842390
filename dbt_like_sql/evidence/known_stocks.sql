-- One row per ticker that is listed or has news or prices.
WITH tickers AS (
    SELECT ticker FROM stocks
    UNION
    SELECT DISTINCT ticker FROM news
    UNION
    SELECT DISTINCT ticker FROM prices
)

SELECT
    tickers.ticker,
    stocks.name,
    coalesce(stocks.aliases, []) AS aliases,
    stocks.exchange
FROM tickers
LEFT JOIN stocks USING (ticker)
ORDER BY tickers.ticker
