-- One row per month and stock with news in a month of `scorers`: a fingerprint of all that its scores are made
-- from. Copies are looked for in the month before too.
WITH cells AS (
    SELECT month, ticker, row_count, content, strftime((month || '-01')::DATE - 1, '%Y-%m') AS month_before
    FROM partitions
    WHERE asset = 'news'
)

SELECT
    cells.month,
    cells.ticker,
    cells.row_count,
    md5_number_lower(concat_ws(' ', scorers.content, cells.content, earlier.content, hash(listings))) AS inputs
FROM cells
INNER JOIN scorers USING (month)
INNER JOIN listings USING (ticker)
LEFT JOIN cells AS earlier ON cells.ticker = earlier.ticker AND cells.month_before = earlier.month
WHERE listings.exchange IS NOT NULL
