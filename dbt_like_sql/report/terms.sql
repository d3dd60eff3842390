-- One row per term of a month's dictionary, and per source of one that is not in it, numbered from 0.
WITH dictionary AS (
    SELECT * FROM fuzzy_dictionary WHERE month = $month
),

names AS (
    SELECT term FROM dictionary
    UNION
    SELECT source FROM term_sources WHERE month = $month
)

SELECT row_number() OVER (ORDER BY term) - 1 AS number, *
FROM names
LEFT JOIN dictionary USING (term)
