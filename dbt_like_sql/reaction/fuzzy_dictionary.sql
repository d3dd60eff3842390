-- One row per term, before labelling.
SELECT term, polarity, 1 AS scale, 0 AS prior, documents / (documents + 50) AS support, 'guiding' AS origin, documents
FROM guiding_polarity
INNER JOIN {{ ref('term_documents') }} AS terms USING (term)
WHERE month = $month
