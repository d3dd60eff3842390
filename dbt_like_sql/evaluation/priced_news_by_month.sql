-- One row per month with news about stocks that have prices in it, oldest first.
SELECT month, sum(row_count) AS items
FROM partitions AS news
SEMI JOIN (FROM partitions WHERE asset = 'prices') AS prices USING (month, ticker)
WHERE asset = 'news'
GROUP BY month
ORDER BY month
