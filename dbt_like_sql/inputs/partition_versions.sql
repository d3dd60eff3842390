-- One row per partition of $asset, in a range, as Dagster shows it: by stock, or else by whole months.
SELECT
    CASE WHEN $by_stock THEN month || '|' || ticker ELSE month END AS partition_key,
    sum(content) AS content,
    sum(row_count) AS row_count
FROM partitions
WHERE
    asset = $asset
    AND month BETWEEN $first_month AND $last_month
    AND ticker BETWEEN $first_ticker AND $last_ticker
GROUP BY partition_key
ORDER BY partition_key
