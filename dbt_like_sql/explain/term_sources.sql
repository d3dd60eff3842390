-- One row per month, term and guiding term that it has polarity from, which may be the term itself.
-- The term gets `factor` times that source's guiding polarity, by `route`.
WITH sources AS (
    SELECT month, term, term AS source, 1 AS factor, 'own' AS route FROM guiding_polarity
    UNION ALL
    SELECT month, term, unnest(sources) AS source, unnest(factors) AS factor, unnest(routes) AS route
    FROM disseminated
),

totals AS (
    SELECT
        sources.month,
        sources.term,
        sources.source,
        sum(sources.factor * dictionary.scale) AS factor,
        arg_max(sources.route, abs(sources.factor)) AS route
    FROM sources
    INNER JOIN fuzzy_dictionary AS dictionary USING (month, term)
    GROUP BY sources.month, sources.term, sources.source
)

SELECT
    totals.month,
    totals.term,
    totals.source,
    totals.factor,
    totals.factor * guiding.polarity AS contribution,
    guiding.bin,
    guiding.scale,
    CASE WHEN totals.source = totals.term THEN 'own' ELSE coalesce(totals.route, 'neighbour') END AS route
FROM totals
INNER JOIN guiding_polarity AS guiding ON totals.month = guiding.month AND totals.source = guiding.term
WHERE totals.factor <> 0
