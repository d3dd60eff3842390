-- One row per news item that the page shows, numbered from 0.
WITH shown AS (
    SELECT ticker, item_id FROM report_news
    UNION
    SELECT ticker, item_id FROM report_moves
)

SELECT
    row_number() OVER (ORDER BY ticker, news.published_on, item_id) - 1 AS number,
    ticker,
    item_id,
    news.published_on::VARCHAR AS date,
    if(news.title = '', news.body, news.title) AS text,
    news.link,
    round(100 * weighted.move, 1) AS percent
FROM shown
INNER JOIN news USING (ticker, item_id)
INNER JOIN weighted_news AS weighted USING (ticker, item_id)
