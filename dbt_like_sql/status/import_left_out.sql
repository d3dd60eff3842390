-- One row per kind of import and reason: how many rows of users' files were not stored.
-- A row that several imports left out counts once, and not at all once it has been stored.
WITH distinct_rows AS (
    SELECT kind, ticker, row_id, reason, max(copies) AS copies
    FROM left_out_rows
    GROUP BY ALL
),

stored_since AS (
    SELECT 'news' AS kind, ticker, item_id AS row_id FROM news
    UNION ALL
    SELECT 'prices', ticker, year(date) * 10000 + month(date) * 100 + day(date) FROM prices
),

still_out AS (
    SELECT * FROM distinct_rows WHERE reason = 'duplicate'
    UNION ALL
    SELECT * FROM distinct_rows ANTI JOIN stored_since USING (kind, ticker, row_id)
    WHERE reason <> 'duplicate'
)

SELECT kind, reason, sum(copies)::BIGINT AS count
FROM still_out
GROUP BY kind, reason
ORDER BY kind, reason
