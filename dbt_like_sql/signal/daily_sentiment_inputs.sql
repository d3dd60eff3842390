-- One row per stock and month with a session that has news: a fingerprint of its items' scores and the labels.
SELECT
    strftime(day, '%Y-%m') AS month,
    ticker,
    count(*) AS row_count,
    md5_number_lower(concat_ws(' ', $labels, sum(hash(hash(scored_news))))) AS inputs
FROM scored_news
WHERE novelty > 0
GROUP BY strftime(day, '%Y-%m'), ticker
