-- One row per term of a month's dictionary, strongest first, or only that of $term if it is not null.
SELECT
    month,
    term,
    coalesce(text, term) AS text,
    polarity,
    low,
    high,
    label,
    translation,
    support,
    support_label,
    origin,
    documents,
    mean_move,
    coalesce(reports_move, false) AS reports_move,
    prior
FROM fuzzy_dictionary
WHERE month = $month AND ($term::VARCHAR IS NULL OR term = $term)
ORDER BY abs(polarity) DESC, term
