-- One row per term that has a vector and passes the Polarity Computing Threshold.
SELECT vectors.term, vectors.vector, guiding.term IS NOT NULL AS guides
FROM glove_vectors AS vectors
INNER JOIN {{ ref('paper/term_documents') }} AS corpus USING (term)
LEFT JOIN guiding_polarity AS guiding USING (month, term)
WHERE vectors.month = $month AND corpus.documents >= $min_documents
ORDER BY vectors.term
