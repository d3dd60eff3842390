-- One row per bin and term of the dictionary that is among its $top by TF-IDF (Figure 5).
SELECT bin, term, tf_idf
FROM {{ ref('paper/bin_tf_idf') }} AS scores
WHERE tf_idf > 0 AND term IN (SELECT term FROM fuzzy_dictionary WHERE month = $month)
QUALIFY row_number() OVER (PARTITION BY bin ORDER BY tf_idf DESC, term) <= $top
ORDER BY bin, tf_idf DESC, term
