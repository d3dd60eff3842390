-- One row per term that is in news whose window closed in $month, with the number of such items.
SELECT term, count(*) AS items
FROM explained_uses
INNER JOIN weighted_news USING (ticker, item_id)
WHERE strftime(end_on, '%Y-%m') = $month
GROUP BY term
