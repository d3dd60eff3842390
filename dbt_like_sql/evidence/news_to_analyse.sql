-- One row per stock and news item in scope, with the names of its company.
SELECT
    news.month, news.ticker, news.item_id, news.published_on, news.title, news.body, news.source,
    listings.name, listings.aliases
FROM news
SEMI JOIN scope USING (month, ticker, item_id)
INNER JOIN listings USING (ticker)
