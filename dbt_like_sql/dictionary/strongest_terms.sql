-- One row per term of a month's dictionary, by falling size of polarity. A null $top gives them all.
SELECT
    term, polarity, label, translation, support_label, origin, documents, coalesce(text, term) AS text, mean_move
FROM fuzzy_dictionary
WHERE month = $month AND ($price_moves OR NOT coalesce(reports_move, false))
ORDER BY abs(polarity) DESC, term
LIMIT $top
