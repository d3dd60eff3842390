-- One row: how many of the published file's stocks, news and prices the store lacks, and whether the store's
-- last build read the very same inputs, in which case the store has lost them to an undo.
WITH not_stored AS (
    SELECT ticker FROM published.stocks ANTI JOIN stocks AS stored USING (ticker)
    UNION ALL
    SELECT ticker FROM published.news ANTI JOIN news AS stored USING (ticker, item_id)
    UNION ALL
    SELECT ticker FROM published.prices ANTI JOIN prices AS stored USING (ticker, date)
),

published_inputs AS (
    SELECT sum(hash(asset, month, ticker, content)) AS content
    FROM published.partitions
    WHERE asset IN ('news', 'prices')
),

stored_inputs AS (
    SELECT sum(hash(asset, month, ticker, content)) AS content
    FROM partitions
    WHERE asset IN ('news', 'prices')
)

SELECT
    (SELECT count(*) FROM not_stored) AS rows_not_stored,
    coalesce(published_inputs.content = stored_inputs.content, false) AS has_same_inputs
FROM published_inputs
CROSS JOIN stored_inputs
