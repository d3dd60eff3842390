-- One row per term of `assembled`. A term of the prior may be in too little news to guide, and still be in some.
WITH counts AS (
    SELECT term, sum(documents)::INTEGER AS documents, sum(move_sum) / sum(summable(weight)) AS mean_move
    FROM binned_corpus
    WHERE closed_month <= $month AND term IN (SELECT assembled.term FROM assembled WHERE assembled.documents = 0)
    GROUP BY term
)

SELECT
    assembled.* REPLACE (
        coalesce(counts.documents, assembled.documents) AS documents,
        coalesce(counts.mean_move, assembled.mean_move) AS mean_move
    )
FROM assembled
LEFT JOIN counts USING (term)
ORDER BY term
