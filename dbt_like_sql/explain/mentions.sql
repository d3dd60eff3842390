-- The $top news items with a term that moved prices most, whether or not they have a share in its polarity.
WITH items AS (
    SELECT ticker, item_id FROM analysed_news WHERE list_contains(terms, $term)
)

SELECT
    0 AS contribution,
    $term AS via,
    ticker,
    news.published_on AS time,
    if(news.title = '', news.body[:200], news.title) AS headline,
    news.link,
    weighted.start_price,
    weighted.end_price,
    weighted.move,
    weighted.bin
FROM items
INNER JOIN weighted_news AS weighted USING (ticker, item_id)
INNER JOIN news USING (ticker, item_id)
WHERE
    weighted.reason IS NULL
    AND weighted.end_on <= least(last_day(($month || '-01')::DATE), (SELECT until FROM last_build))
ORDER BY abs(weighted.weight * weighted.reaction) DESC, ticker, item_id
LIMIT $top
