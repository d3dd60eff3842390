-- The first stock and day of screened_prices whose price cannot be right, if there is one.
SELECT
    ticker,
    date,
    CASE
        WHEN date IS NULL THEN 'a price with no date'
        WHEN min(least(close, adj_close)) <= 0 OR isinf(max(greatest(close, adj_close)))
            THEN 'a price that is not a positive number'
        WHEN max(adj_close) > min(adj_close) * (1 + $noise) OR max(close) > min(close) * (1 + $noise)
            THEN 'two different prices'
    END AS problem
FROM screened_prices
WHERE reason IS NULL
GROUP BY ticker, date
HAVING problem IS NOT NULL
ORDER BY ticker, date
LIMIT 1
