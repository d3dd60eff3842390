-- One row per key that $asset holds more than once.
WITH keyed AS NOT MATERIALIZED (
    SELECT
        COLUMNS(lambda name: list_contains($key, name)),
        hash(*COLUMNS(lambda name: list_contains($key, name))) AS key_hash
    FROM query_table($asset)
    WHERE $month::VARCHAR IS NULL OR month = $month
),

-- Counting hashes takes a fraction of the time and memory of counting the keys themselves.
suspects AS (
    SELECT key_hash FROM keyed GROUP BY key_hash HAVING count(*) > 1
)

SELECT * EXCLUDE (key_hash), count(*) AS copies
FROM keyed
SEMI JOIN suspects USING (key_hash)
GROUP BY ALL
HAVING count(*) > 1
ORDER BY ALL
