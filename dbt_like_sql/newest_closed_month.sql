-- One row: the newest month in which a window closed, by $until if that is given.
SELECT strftime(max(end_on), '%Y-%m') AS month
FROM weighted_news
WHERE reason IS NULL AND end_on <= coalesce($until::DATE, end_on)
