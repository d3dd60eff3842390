-- One row per period of the last week in which a source had more news than it would give.
SELECT * FROM news_gaps WHERE ends_at >= $now::TIMESTAMP - INTERVAL 7 DAYS ORDER BY ends_at DESC, source, ticker
