-- One row per stock and news item: what is scored, which is its title and lead, and the company it is about.
SELECT
    news.month,
    news.ticker,
    news.item_id,
    news.published_on,
    news.published_at,
    news.title,
    news.body[:600] AS lead,
    concat_ws(e'\n\n', nullif(news.title, ''), nullif(lead, '')) AS text,
    coalesce(stocks.name, '') AS company
FROM news
LEFT JOIN stocks USING (ticker)
