-- One row per cell of $asset to make in a range, numbered in batches of about $batch_rows news items.
WITH kept AS (
    SELECT month, ticker, inputs FROM partitions WHERE asset = $asset AND $only_stale
)

SELECT
    *,
    ((sum(row_count) OVER (ORDER BY month, ticker) - row_count) // $batch_rows)::INTEGER AS batch
FROM query_table($wanted)
ANTI JOIN kept USING (month, ticker, inputs)
WHERE month BETWEEN $first_month AND $last_month AND ticker BETWEEN $first_ticker AND $last_ticker
