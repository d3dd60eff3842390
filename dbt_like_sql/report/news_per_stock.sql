-- One row per stock with news by the cutoff, most news first (Table 1).
SELECT
    ticker,
    any_value(listings.name) AS name,
    count(*) AS items,
    count(*) FILTER (weighted.reason IS NULL AND weighted.end_on <= $cutoff) AS used,
    count(*) FILTER (news.source = 'made up') AS made_up,
    min(news.published_on) AS first_on
FROM news
LEFT JOIN weighted_news AS weighted USING (ticker, item_id)
LEFT JOIN listings USING (ticker)
WHERE news.published_on <= $cutoff
GROUP BY ticker
ORDER BY items DESC, ticker
