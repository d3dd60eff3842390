-- One row per term whose polarity differs from the previously published dictionary's, largest change first.
WITH dictionary AS (
    SELECT term, polarity FROM fuzzy_dictionary WHERE month = $month
)

SELECT term, previous_terms.polarity AS before, dictionary.polarity AS now
FROM dictionary
FULL JOIN previous_terms USING (term)
WHERE before IS DISTINCT FROM now
ORDER BY abs(coalesce(now, 0) - coalesce(before, 0)) DESC, term
