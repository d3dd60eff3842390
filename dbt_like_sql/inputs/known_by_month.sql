-- One row: a fingerprint and the row count of some assets' partitions up to a month.
SELECT sum(hash(hash(asset, month, ticker, content))) AS content, coalesce(sum(row_count), 0) AS row_count
FROM partitions
WHERE list_contains($assets, asset) AND month <= $month
