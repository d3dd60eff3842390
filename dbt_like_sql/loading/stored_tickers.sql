-- One row per ticker that is listed or has news or prices: its stated exchange, and whether it has prices.
SELECT ticker, max(exchange) AS exchange, bool_or(has_prices) AS has_prices
FROM (
    SELECT ticker, exchange, false AS has_prices FROM stocks
    UNION ALL
    SELECT DISTINCT ticker, NULL, false FROM news
    UNION ALL
    SELECT DISTINCT ticker, NULL, true FROM prices
)
GROUP BY ticker
