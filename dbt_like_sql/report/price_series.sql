-- One row per charted stock: its adjusted closes, each with the days since the one before, or since 1970.
WITH closes AS (
    SELECT
        ticker, stocks.name, stocks.used, prices.date,
        printf('%.4g', prices.adj_close)::DOUBLE AS close,
        prices.date - lag(prices.date, 1, DATE '1970-01-01') OVER (PARTITION BY ticker ORDER BY prices.date) AS days
    FROM prices
    INNER JOIN {{ ref('report/charted_stocks') }} AS stocks USING (ticker)
    WHERE prices.date BETWEEN greatest(stocks.first_on, $first_month::DATE) - 14 AND $cutoff
)

SELECT ticker, name, list(days ORDER BY date) AS days, list(close ORDER BY date) AS closes
FROM closes
GROUP BY ticker, name, used
ORDER BY used DESC, ticker
