-- One row per partition of an asset as Dagster shows it: by stock, or else with a month's stocks together.
SELECT
    month,
    if($by_stock, ticker, '') AS shown_ticker,
    sum(content)::VARCHAR AS version,
    sum(row_count) AS row_count
FROM partitions
WHERE asset = $asset
GROUP BY month, shown_ticker
ORDER BY month, shown_ticker
