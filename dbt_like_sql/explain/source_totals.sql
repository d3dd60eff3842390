-- One row per explained term and other term that it borrows from, largest first: the news behind it and its sum.
WITH sums AS (
    SELECT term AS source, bin, count(*) AS items, sum(evidence) AS evidence FROM explained_uses GROUP BY ALL
),

totals AS (
    SELECT sources.term, source, sources.route, sum(sums.items) AS items, sources.rate * sum(sums.evidence) AS share
    FROM explained_sources AS sources
    INNER JOIN sums USING (source)
    WHERE source <> sources.term AND sums.bin = coalesce(sources.bin, sums.bin)
    GROUP BY sources.term, source, sources.route, sources.rate
)

SELECT
    totals.term,
    totals.source,
    coalesce(dictionary.text, totals.source) AS text,
    dictionary.term IS NOT NULL AS is_listed,
    totals.route,
    totals.items,
    totals.share
FROM totals
LEFT JOIN fuzzy_dictionary AS dictionary ON totals.source = dictionary.term AND dictionary.month = $month
ORDER BY totals.term, abs(totals.share) DESC, totals.source
