-- One row per cell of $asset, in a range, that is missing, was made from other inputs or is not in $wanted.
WITH made AS (
    SELECT month, ticker, inputs FROM partitions WHERE asset = $asset
)

SELECT month, ticker
FROM query_table($wanted) AS wanted
FULL JOIN made USING (month, ticker)
WHERE
    wanted.inputs IS DISTINCT FROM made.inputs
    AND month BETWEEN $first_month AND $last_month
    AND ticker BETWEEN $first_ticker AND $last_ticker
ORDER BY month, ticker
