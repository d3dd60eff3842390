-- One row per term that does not guide, but is in the neighbourhood of a term that does (Equation 3).
WITH guiding AS (
    SELECT term, polarity FROM guiding_polarity WHERE month = $month
)

SELECT
    neighbourhoods.term,
    sum(guiding.polarity * neighbourhoods.cosine ORDER BY neighbourhoods.source) AS polarity,
    list(neighbourhoods.source ORDER BY neighbourhoods.source) AS sources,
    list(neighbourhoods.cosine ORDER BY neighbourhoods.source) AS factors,
    list('neighbour') AS routes
FROM neighbourhoods
INNER JOIN guiding ON neighbourhoods.source = guiding.term
WHERE neighbourhoods.term NOT IN (SELECT term FROM guiding)
GROUP BY neighbourhoods.term
