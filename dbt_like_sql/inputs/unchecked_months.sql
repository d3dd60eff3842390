-- One row per month of $asset whose keys have not been found unique, under the name $check, since it changed.
WITH counted AS (
    SELECT month, count(*) AS row_count FROM query_table($asset) GROUP BY month
),

made AS (
    SELECT month, sum(content) AS content FROM partitions WHERE asset = $asset GROUP BY month
),

months AS (
    SELECT month, hash(row_count, content) AS inputs FROM counted LEFT JOIN made USING (month)
)

FROM months
ANTI JOIN (FROM partitions WHERE asset = $check) AS checked USING (month, inputs)
