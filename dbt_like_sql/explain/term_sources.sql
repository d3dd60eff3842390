-- One row per month, term and guiding term that it has polarity from, which may be the term itself.
-- The term gets `factor` times that source's guiding polarity.
WITH sources AS (
    SELECT month, term, term AS source, 1 AS factor FROM guiding_polarity
    UNION ALL
    SELECT month, term, unnest(sources), unnest(factors) FROM disseminated
),

totals AS (
    SELECT sources.month, sources.term, sources.source, sum(sources.factor * dictionary.scale) AS factor
    FROM sources
    INNER JOIN fuzzy_dictionary AS dictionary USING (month, term)
    GROUP BY ALL
)

SELECT totals.*, totals.factor * guiding.polarity AS contribution, guiding.bin, guiding.scale
FROM totals
INNER JOIN guiding_polarity AS guiding ON totals.month = guiding.month AND totals.source = guiding.term
WHERE totals.factor <> 0
