-- One row per term of the dictionary that has a word vector.
SELECT terms.number, vectors.vector
FROM report_terms AS terms
INNER JOIN glove_vectors AS vectors USING (month, term)
ORDER BY terms.number
