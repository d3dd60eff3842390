-- One row per term with evidence of its own: the shrunken mean of its reactions, in units of their spread.
-- settled_sums stands for the months up to $after, unless that is empty.
WITH recent AS MATERIALIZED (
    FROM {{ ref('reaction/term_sums') }}
),

parts AS (
    FROM recent
    UNION ALL BY NAME
    -- Most pairs are too rare to count, and with no recent news they still are.
    FROM settled_sums
    WHERE
        $after <> ''
        AND (weight >= $min_phrase_weight OR NOT contains(term, ' ') OR term IN (SELECT term FROM recent))
),

sums AS (
    SELECT
        term,
        sum(documents)::INTEGER AS documents,
        sum(weight) AS weight,
        sum(reaction_sum) AS reaction_sum,
        sum(clustered_squares) AS clustered_squares,
        sum(squared_weights) AS squared_weights,
        bit_count(bit_or(stock_buckets)) AS stocks
    FROM parts
    GROUP BY term
)

-- Leaning the way that all news does is no evidence, so a sum that does so loses that much.
SELECT
    sums.term,
    sums.documents,
    sums.weight,
    coalesce(least(1, greatest(0, 1 - corpus.drift * sums.weight / nullif(sums.reaction_sum, 0))), 0)
    / (corpus.spread * (sums.weight + $shrinkage)) AS scale,
    scale * sums.reaction_sum AS polarity,
    -- Halfway between the variance seen and the variance expected, since a rare term shows little of either.
    sqrt((sums.clustered_squares + corpus.spread ** 2 * (sums.squared_weights + 1)) / 2)
    / (corpus.spread * (sums.weight + $shrinkage)) AS error
FROM sums
CROSS JOIN {{ ref('reaction/corpus') }} AS corpus
WHERE
    sums.stocks >= least($min_stocks, (corpus.stocks + 1) // 2)
    AND sums.weight >= if(contains(sums.term, ' '), $min_phrase_weight, 0)
ORDER BY sums.term
