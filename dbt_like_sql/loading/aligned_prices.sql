-- One row per day, stored or offered, of each stock that is both in prices and in distinct_prices.
-- Days long before the offered ones cannot change and show nothing about them, so a day's import stays small.
WITH first_days AS (
    SELECT ticker, min(date) AS first_day FROM distinct_prices GROUP BY ticker
),

days_before AS (
    SELECT ticker, coalesce(max(date) FILTER (date < first_day), min(date)) AS day_before
    FROM prices
    INNER JOIN first_days USING (ticker)
    GROUP BY ticker
),

stored AS (
    SELECT prices.* FROM prices INNER JOIN days_before USING (ticker)
    WHERE date >= day_before - 14
),

offered AS (
    SELECT * FROM distinct_prices SEMI JOIN days_before USING (ticker)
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
