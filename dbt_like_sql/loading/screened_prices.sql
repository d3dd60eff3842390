-- One row per row of offered_prices, with the reason if it cannot be stored.
WITH tidied AS (
    SELECT
        ticker,
        date,
        nullif(close, 'NaN'::DOUBLE) AS close,
        nullif(adj_close, 'NaN'::DOUBLE) AS adj_close,
        split,
        coalesce(is_seam, false) AS is_seam
    FROM offered_prices
),

adjusted_stocks AS (
    SELECT ticker, count(adj_close) > 0 AS is_adjusted FROM tidied GROUP BY ticker
)

SELECT
    ticker,
    date,
    coalesce(close, adj_close) AS close,
    -- A raw close cannot stand in for a gap among adjusted ones.
    if(is_adjusted, adj_close, close) AS adj_close,
    is_adjusted,
    split,
    is_seam,
    CASE
        WHEN if(is_adjusted, adj_close, close) IS NULL THEN 'blank price'
        WHEN date > $latest_date THEN 'date in the future'
    END AS reason
FROM tidied
INNER JOIN adjusted_stocks USING (ticker)
