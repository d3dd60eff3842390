-- One row per day, stored or offered, of each stock that is both in prices and in distinct_prices.
WITH stored AS (
    SELECT * FROM prices SEMI JOIN distinct_prices USING (ticker)
),

offered AS (
    SELECT * FROM distinct_prices SEMI JOIN prices USING (ticker)
)

SELECT
    ticker,
    date,
    coalesce(stored.close, 'NaN') AS stored_close,
    coalesce(stored.adj_close, 'NaN') AS stored_adj_close,
    coalesce(stored.is_adjusted, false) AS stored_is_adjusted,
    coalesce(stored.split, 'NaN') AS stored_split,
    coalesce(stored.is_seam, false) AS stored_is_seam,
    coalesce(offered.close, 'NaN') AS offered_close,
    coalesce(offered.adj_close, 'NaN') AS offered_adj_close,
    coalesce(offered.is_adjusted, false) AS offered_is_adjusted,
    coalesce(offered.split, 'NaN') AS offered_split,
    coalesce(offered.is_seam, false) AS offered_is_seam
FROM stored
FULL JOIN offered USING (ticker, date)
ORDER BY ticker, date
