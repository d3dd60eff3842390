-- One row per bin and term that passes both minimums: its TF-IDF, with each bin as one document.
WITH bins AS (
    SELECT bin, count(*) AS items FROM weighted_news WHERE reason IS NULL AND end_on <= $cutoff GROUP BY bin
),

counts AS (
    SELECT
        bin,
        term,
        sum(weight) AS occurrences,
        sum(sum(weight)) OVER (PARTITION BY bin) AS bin_length
    FROM binned_corpus
    WHERE closed_month <= $month AND bin <> 0
    GROUP BY bin, term
),

-- Definition 3, and the minimum that grows with the size of the bin.
frequent AS (
    SELECT counts.*
    FROM counts
    INNER JOIN bins USING (bin)
    INNER JOIN {{ ref('paper/term_documents') }} AS corpus USING (term)
    WHERE corpus.documents >= $min_documents AND counts.occurrences / bins.items >= $min_bin_rate
)

SELECT
    bin,
    term,
    occurrences,
    occurrences / bin_length
    * ln((SELECT count(DISTINCT bin) FROM counts) / count(*) OVER (PARTITION BY term)) AS tf_idf
FROM frequent
