-- One row per stock whose prices are charted: those in $asked, and then those with most news, while
-- their closes since $first_day number at most $closes.
WITH sizes AS (
    SELECT ticker, stocks.name, stocks.items, count(*) AS closes, list_contains($asked::VARCHAR[], ticker) AS is_asked
    FROM {{ ref('report/news_per_stock') }} AS stocks
    INNER JOIN prices USING (ticker)
    WHERE prices.date BETWEEN $first_day AND $cutoff
    GROUP BY ticker, stocks.name, stocks.items
)

SELECT ticker, name, items
FROM sizes
QUALIFY is_asked OR sum(closes) OVER (ORDER BY items DESC, ticker) <= $closes
