-- One row per wanted partition of an asset that is missing or was made from other inputs,
-- numbered in batches of about $batch_rows news items.
WITH made AS (
    SELECT month, ticker, inputs FROM partitions WHERE asset = $asset
)

SELECT
    *,
    ((sum(row_count) OVER (ORDER BY month, ticker) - row_count) // $batch_rows)::INTEGER AS batch
FROM wanted
ANTI JOIN made USING (month, ticker, inputs)
