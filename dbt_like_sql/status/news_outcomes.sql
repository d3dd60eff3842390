-- One row per outcome: every stored news item is either used or counted under one reason.
WITH outcomes AS (
    SELECT
        CASE
            WHEN weighted_news.item_id IS NULL THEN 'not built yet'
            WHEN weighted_news.reason IS NOT NULL THEN weighted_news.reason
            WHEN weighted_news.end_on > $until::DATE THEN 'window closes after --until'
            ELSE 'used'
        END AS outcome
    FROM news
    LEFT JOIN weighted_news USING (ticker, item_id)
)

SELECT outcome, count(*) AS items FROM outcomes GROUP BY outcome ORDER BY outcome <> 'used', items DESC, outcome
