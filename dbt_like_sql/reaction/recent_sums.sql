-- One row per term, wording and month that `earlier_sums` lacks: the months after $settled_month, and the past of
-- the phrases that were too rare for it and have since gained more than $margin.
WITH recent AS NOT MATERIALIZED (
    SELECT * FROM binned_corpus WHERE closed_month > $settled_month
),

risen AS MATERIALIZED (
    SELECT term
    FROM recent
    ANTI JOIN earlier_sums USING (term)
    WHERE contains(term, ' ')
    GROUP BY term
    HAVING sum(summable(weight)) > $margin
),

summed_rows AS (
    SELECT * FROM recent
    WHERE NOT contains(term, ' ') OR term IN (SELECT earlier_sums.term FROM earlier_sums)
    UNION ALL
    SELECT * FROM binned_corpus SEMI JOIN risen USING (term)
)

SELECT * FROM {{ ref('reaction/term_sums') }}
