-- One row per stock, month or source term, as $by says: its part of the staged shares.
SELECT
    coalesce(CASE $by WHEN 'stock' THEN ticker WHEN 'month' THEN time[:7] ELSE via END, '(prior)') AS part,
    count(DISTINCT (ticker, time, headline)) FILTER (kind = 'news') AS news_items,
    sum(contribution ORDER BY contribution) AS contribution
FROM shares
GROUP BY part
ORDER BY abs(sum(contribution ORDER BY contribution)) DESC, part
