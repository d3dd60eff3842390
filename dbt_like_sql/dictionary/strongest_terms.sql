-- One row per term of a month's dictionary, by falling size of polarity. A null $top gives them all.
SELECT term, polarity, label, translation, support_label, origin, documents
FROM fuzzy_dictionary
WHERE month = $month
ORDER BY abs(polarity) DESC, term
LIMIT $top
