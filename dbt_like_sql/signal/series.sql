-- One row per stock, $unit (day, week or month) and value of the user's $columns, of the scored items in the
-- table $items. A null $unit pools all time, and without $by_stock all stocks are pooled. Copies do not count.
WITH stated AS (
    SELECT
        ticker,
        news.item_id,
        map_concat(
            stocks.extra, map(['exchange', 'source'], [listings.exchange, news.source]), news.extra
        ) AS cells
    FROM news
    INNER JOIN listings USING (ticker)
    LEFT JOIN stocks USING (ticker)
    WHERE json_array_length($columns) > 0
),

grouped AS (
    SELECT ticker, item_id, list_transform($columns::JSON::VARCHAR[], LAMBDA name: cells[name]) AS cells
    FROM stated
),

weighted AS (
    SELECT items.*, grouped.cells, items.relevance * items.novelty AS item_weight
    FROM query_table($items) AS items
    LEFT JOIN grouped USING (ticker, item_id)
    WHERE items.novelty > 0
)

SELECT
    CASE WHEN $by_stock THEN ticker END AS stock,
    cells,
    date_trunc($unit::VARCHAR, day)::DATE AS period,
    count(*) AS items,
    count(*) FILTER (terms > 0) AS with_evidence,
    -- Added in a fixed order, so that the number of threads cannot change a digit.
    list_sum(list_sort(list(item_weight))) AS weight,
    list_sum(list_sort(list(item_weight * score))) / weight AS score,
    max(dictionary_month) AS dictionary_month
FROM weighted
GROUP BY ALL
ORDER BY stock, cells, period
