-- One row per stock and reason for which its news lacks prices. A window may still be open for two weeks.
SELECT ticker, reason, count(*) AS items, min(month) AS first_month, max(month) AS last_month
FROM weighted_news
WHERE
    reason IN ('stock has no prices', 'price is missing', 'exchange is unknown')
    OR (reason = 'waiting for its window to close' AND end_on < $now::DATE - 14)
GROUP BY ticker, reason
ORDER BY items DESC, ticker, reason
