-- One row per stock and item of screened_news that is new, or that changes the stored copy.
-- Where copies differ, the least value stays, so the order in which they arrive does not matter.
-- Only in the user's own columns does the later import win, so that they can be corrected.
WITH copies_merged AS (
    SELECT
        ticker,
        item_id,
        min(published_on) AS published_on,
        min(published_at) AS published_at,
        min(title) AS title,
        min(body) AS body,
        min(link) AS link,
        min(source) AS source,
        min(extra) AS extra
    FROM screened_news
    WHERE reason IS NULL
    GROUP BY ticker, item_id
),

already_stored AS (
    -- The rows that hold any of them. Reading all stored text for each part of a file would be quadratic.
    SELECT * FROM news SEMI JOIN screened_news USING (ticker, item_id)
    WHERE news.rowid BETWEEN $first_row AND $last_row
)

SELECT
    ticker,
    item_id,
    offered.published_on,
    offered.published_at,
    least(offered.title, stored.title) AS title,
    least(offered.body, stored.body) AS body,
    least(offered.link, stored.link) AS link,
    least(offered.source, stored.source) AS source,
    coalesce(map_concat(stored.extra, offered.extra), stored.extra, offered.extra) AS extra,
    stored.item_id IS NULL AS was_new
FROM copies_merged AS offered
LEFT JOIN already_stored AS stored USING (ticker, item_id)
WHERE
    stored.item_id IS NULL
    OR offered.title < stored.title
    OR offered.body < stored.body
    OR least(offered.link, stored.link) IS DISTINCT FROM stored.link
    OR least(offered.source, stored.source) IS DISTINCT FROM stored.source
    OR (
        offered.extra IS NOT NULL
        AND NOT coalesce(list_has_all(map_entries(stored.extra), map_entries(offered.extra)), false)
    )
