-- One row per stock of offered_stocks that is new or changed. What is left blank stays as it was.
WITH copies_merged AS (
    SELECT
        ticker,
        list_sort(list_distinct(list(nullif(trim(name), '')))) AS names,
        list_sort(list_distinct(flatten(list(coalesce(aliases, []))))) AS aliases,
        min(exchange) AS exchange,
        min(extra) FILTER (cardinality(extra) > 0) AS extra
    FROM offered_stocks
    GROUP BY ALL
),

completed AS (
    SELECT
        ticker,
        coalesce(offered.names[1], stored.name) AS name,
        coalesce(nullif(offered.aliases || offered.names[2:], []), stored.aliases, []) AS aliases,
        coalesce(offered.exchange, stored.exchange) AS exchange,
        CASE
            WHEN offered.extra IS NULL THEN stored.extra
            WHEN stored.extra IS NULL THEN offered.extra
            WHEN list_has_all(map_entries(stored.extra), map_entries(offered.extra)) THEN stored.extra
            ELSE map_concat(stored.extra, offered.extra)
        END AS extra,
        stored.ticker IS NULL AS was_new
    FROM copies_merged AS offered
    LEFT JOIN stocks AS stored USING (ticker)
)

SELECT * FROM completed
EXCEPT
SELECT ticker, name, aliases, exchange, extra, false FROM stocks
