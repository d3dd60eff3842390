-- One row per cell of $asset that was made and is no longer in $wanted.
SELECT month, ticker
FROM partitions
ANTI JOIN query_table($wanted) USING (month, ticker)
WHERE asset = $asset
