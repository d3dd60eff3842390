-- One row per text and company in a fixed sample of the news that the dictionary has learned from.
SELECT
    text,
    company
FROM {{ ref('scoring/news_texts') }}
WHERE published_on <= $cutoff
GROUP BY text, company
ORDER BY md5(text), company
LIMIT $most_items
