-- One row per stock, month or source term, as $by says: its part of a term's polarity, largest first.
SELECT
    coalesce(
        CASE $by WHEN 'stock' THEN ticker WHEN 'month' THEN strftime(published_on, '%Y-%m') ELSE via END, '(prior)'
    ) AS part,
    count(DISTINCT (ticker, item_id)) FILTER (kind = 'news') AS news_items,
    sum(contribution ORDER BY contribution) AS contribution
FROM term_lineage
WHERE month = $month AND term = $term AND ($since::VARCHAR IS NULL OR strftime(end_on, '%Y-%m') > $since)
GROUP BY part
ORDER BY abs(sum(contribution ORDER BY contribution)) DESC, part
