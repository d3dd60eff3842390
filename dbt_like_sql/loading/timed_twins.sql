-- One row per stored item that screened_news offers again with its time known to be a placeholder.
-- A story may be stored under several placeholders, or as dated too. One copy stays and the rest are surplus.
WITH twins AS (
    SELECT DISTINCT ticker, placeholder_id AS timed_id, item_id AS dated_id, published_on
    FROM screened_news
    WHERE reason IS NULL AND (ticker, placeholder_id) IN (SELECT ticker, item_id FROM news)
)

SELECT
    *,
    (ticker, dated_id) IN (SELECT ticker, item_id FROM news)
    OR timed_id > min(timed_id) OVER (PARTITION BY ticker, dated_id) AS is_surplus
FROM twins
