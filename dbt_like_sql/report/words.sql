-- One row per word of the news or of the dictionary, with the number of news items in which it is evidence.
WITH uses AS (
    SELECT term, documents FROM binned_corpus WHERE closed_month <= $month
    UNION ALL
    SELECT term, 0 AS documents FROM fuzzy_dictionary WHERE month = $month
)

SELECT term AS word, sum(documents)::INTEGER AS items
FROM uses
WHERE NOT contains(term, ' ')
GROUP BY term
ORDER BY term
