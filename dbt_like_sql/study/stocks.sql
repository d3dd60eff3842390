-- One row per stock with an exchange, with its place in the matrix of returns.
SELECT ticker, exchange, is_index, (row_number() OVER (ORDER BY exchange, is_index, ticker) - 1)::INTEGER AS stock
FROM listings
WHERE exchange IS NOT NULL
ORDER BY stock
