-- One row per stock and news item: what is scored, which is its title and lead, and the company it is about.
SELECT
    news.ticker,
    news.item_id,
    news.published_on,
    news.title,
    concat_ws(e'\n\n', nullif(news.title, ''), nullif(news.body[:600], '')) AS text,
    coalesce(stocks.name, '') AS company
FROM news
LEFT JOIN stocks USING (ticker)
