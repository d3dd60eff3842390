-- One row per bin and term of the dictionary that is among its $top by TF-IDF (Figure 5).
SELECT scores.bin, term, terms.text, scores.tf_idf
FROM {{ ref('paper/bin_tf_idf') }} AS scores
INNER JOIN explained_terms AS terms USING (term)
WHERE scores.tf_idf > 0
QUALIFY row_number() OVER (PARTITION BY scores.bin ORDER BY scores.tf_idf DESC, term) <= $top
ORDER BY scores.bin, scores.tf_idf DESC, term
