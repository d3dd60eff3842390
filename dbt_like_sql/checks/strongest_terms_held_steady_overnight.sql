-- One row per strong term that went, or moved by more than half its polarity, in the last daily run.
-- A few always do, so there are rows only when more than a fifth did.
WITH newest AS (
    SELECT term, polarity FROM fuzzy_dictionary WHERE month = (SELECT max(month) FROM fuzzy_dictionary)
),

moved AS (
    SELECT term, previous_terms.polarity AS polarity_before, newest.polarity AS polarity_now
    FROM previous_terms
    LEFT JOIN newest USING (term)
    WHERE abs(coalesce(newest.polarity, 0) - previous_terms.polarity) > abs(previous_terms.polarity) / 2
)

SELECT *
FROM moved
WHERE 5 * (SELECT count(*) FROM moved) > (SELECT count(*) FROM previous_terms)
ORDER BY abs(polarity_before) DESC, term
