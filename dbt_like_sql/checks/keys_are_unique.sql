-- One row per key that $asset holds more than once.
SELECT COLUMNS(lambda name: list_contains($key, name)), count(*) AS copies
FROM query_table($asset)
GROUP BY ALL
HAVING count(*) > 1
ORDER BY ALL
