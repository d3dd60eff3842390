-- One row per term of a month's dictionary, strongest first, with the columns that are exported.
SELECT
    term, polarity, low, high, label, translation, support, support_label, support_translation, origin, documents,
    coalesce(text, term) AS text,
    mean_move,
    coalesce(reports_move, false) AS reports_move,
    coalesce(direction, 0) AS direction,
    coalesce(slope, 0) AS slope,
    month AS last_month
FROM fuzzy_dictionary
WHERE month = $month
ORDER BY abs(polarity) DESC, term
