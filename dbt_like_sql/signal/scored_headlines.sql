-- One row per stock and scored news item, with its time and headline.
SELECT
    ticker AS stock,
    scored.day,
    texts.published_on,
    timezone('UTC', texts.published_at) AS published_at,
    texts.text,
    scored.score,
    scored.terms,
    scored.relevance,
    scored.novelty,
    scored.dictionary_month,
    item_id
FROM scored_news AS scored
INNER JOIN {{ ref('scoring/news_texts') }} AS texts USING (ticker, item_id)
ORDER BY stock, scored.day, coalesce(texts.published_at, texts.published_on), item_id
