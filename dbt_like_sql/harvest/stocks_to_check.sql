-- One row per stock, ranked by how likely a source is to have something for it: the busiest first.
WITH recent_news AS (
    SELECT ticker, count(*) AS items FROM news WHERE published_on >= $since::DATE GROUP BY ticker
),

unlisted AS (
    SELECT ticker FROM source_state WHERE json_exists(bookmark, '$.was_listed')
)

SELECT
    ticker,
    row_number() OVER (
        ORDER BY ticker IN (FROM unlisted), coalesce(recent_news.items, 0) DESC, stocks.name IS NULL, ticker
    ) AS place
FROM stocks
LEFT JOIN recent_news USING (ticker)
