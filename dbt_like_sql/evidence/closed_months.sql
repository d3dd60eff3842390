-- One row per month in which a window closed, by $until if that is given, oldest first.
SELECT DISTINCT strftime(end_on, '%Y-%m') AS month
FROM (SELECT DISTINCT end_on FROM weighted_news WHERE move IS NOT NULL)
WHERE end_on <= coalesce($until::DATE, end_on)
ORDER BY month
