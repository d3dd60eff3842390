-- One row per term, wording and month up to $last_month, less the phrases that weigh under $least_weight in all.
-- Most runs of words are that rare, and leaving them out first makes the sums quick.
WITH common AS (
    SELECT hash(term) AS term_hash
    FROM binned_corpus
    WHERE contains(term, ' ') AND closed_month <= $last_month
    GROUP BY term_hash
    HAVING sum(summable(weight)) >= $least_weight
),

summed_rows AS (
    SELECT * FROM binned_corpus
    WHERE closed_month <= $last_month AND (NOT contains(term, ' ') OR hash(term) IN (SELECT common.term_hash FROM common))
)

SELECT * FROM {{ ref('reaction/term_sums') }}
