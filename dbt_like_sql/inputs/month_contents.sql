-- One row per month of each of $assets: a fingerprint of its rows.
SELECT asset, month, sum(hash(hash(ticker, content))) AS content
FROM partitions
WHERE list_contains($assets, asset)
GROUP BY asset, month
