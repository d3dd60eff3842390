-- One row per term that is among the top terms of a bin. Its polarity is TF-IDF times signed bin,
-- in the bin where that is largest in size (Definitions 4 and 5).
WITH ranked AS (
    SELECT
        *,
        tf_idf * bin / 100 AS polarity,
        row_number() OVER (PARTITION BY bin ORDER BY tf_idf DESC, term) AS place
    FROM {{ ref('paper/bin_tf_idf') }}
    WHERE tf_idf > 0
)

SELECT term, polarity, bin, polarity / occurrences AS scale
FROM ranked
QUALIFY
    min(place) OVER (PARTITION BY term) <= $guiding_terms_per_bin
    AND row_number() OVER (PARTITION BY term ORDER BY abs(polarity) DESC, bin) = 1
