-- One row per month and stock with news: a fingerprint of all that its analysis is made from.
-- $survey is a table like partitions.
SELECT
    partitions.month,
    partitions.ticker,
    partitions.row_count,
    md5_number_lower(concat_ws(' ', $settings, partitions.content, hash(listings.name, listings.aliases))) AS inputs
FROM query_table($survey) AS partitions
INNER JOIN listings USING (ticker)
WHERE partitions.asset = 'news'
