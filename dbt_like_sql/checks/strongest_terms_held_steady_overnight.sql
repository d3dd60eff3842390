-- One row per term, among the 200 strongest of the dictionary published before, that went or moved by
-- more than half its polarity. A few always do, so there are rows only when more than a fifth did.
WITH strongest AS (
    SELECT * FROM previous_terms WHERE polarity <> 0 ORDER BY abs(polarity) DESC, term LIMIT 200
),

newest AS (
    SELECT term, polarity FROM fuzzy_dictionary WHERE month = (SELECT max(month) FROM fuzzy_dictionary)
),

moved AS (
    SELECT term, strongest.polarity AS polarity_before, newest.polarity AS polarity_now
    FROM strongest
    LEFT JOIN newest USING (term)
    WHERE abs(coalesce(newest.polarity, 0) - strongest.polarity) > abs(strongest.polarity) / 2
)

SELECT *
FROM moved
WHERE 5 * (SELECT count(*) FROM moved) > (SELECT count(*) FROM strongest)
ORDER BY abs(polarity_before) DESC, term
