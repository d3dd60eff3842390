-- One row per pair of polarity and support labels that has terms (Table 5).
SELECT label, support_label, count(*) AS terms FROM fuzzy_dictionary WHERE month = $month GROUP BY ALL
