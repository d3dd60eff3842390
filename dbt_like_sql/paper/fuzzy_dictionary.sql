-- One row per guiding or disseminated term, before labelling. The strongest polarity is scaled to ±1.
WITH raw AS (
    SELECT term, polarity, 'guiding' AS origin FROM guiding_polarity WHERE month = $month
    UNION ALL
    SELECT term, polarity, 'disseminated' AS origin FROM disseminated WHERE month = $month
),

corpus AS (
    SELECT count(*) AS items FROM analysed_news WHERE published_on <= $cutoff
)

SELECT
    raw.term,
    raw.polarity / max(abs(raw.polarity)) OVER () AS polarity,
    1 / max(abs(raw.polarity)) OVER () AS scale,
    0 AS prior,
    -- Definition 7, on a logarithmic scale: on a linear one nearly every term gets the lowest label.
    coalesce(
        ln(terms.documents / $min_documents) / nullif(ln(corpus.items / $min_documents), 0), 1
    ) AS support,
    raw.origin,
    terms.documents
FROM raw
INNER JOIN {{ ref('paper/term_documents') }} AS terms USING (term)
CROSS JOIN corpus
