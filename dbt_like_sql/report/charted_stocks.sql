-- One row for each of the $charted_stocks stocks with the most evidence.
SELECT ticker, name, used, first_on
FROM report_stocks
WHERE used > 0
ORDER BY used DESC, ticker
LIMIT $charted_stocks
