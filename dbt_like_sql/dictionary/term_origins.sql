-- One row per origin: how many of a month's terms have it.
SELECT origin, count(*) AS terms FROM fuzzy_dictionary WHERE month = $month GROUP BY origin ORDER BY origin
