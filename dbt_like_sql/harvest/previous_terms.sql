-- One row per term among the 200 strongest of the newest dictionary.
SELECT term, polarity
FROM fuzzy_dictionary
WHERE month = (SELECT max(month) FROM fuzzy_dictionary) AND polarity <> 0
ORDER BY abs(polarity) DESC, term
LIMIT 200
