-- One row per term with evidence of its own: the shrunken mean of its reactions, in units of their spread.
-- settled_sums stands for the months up to $after, unless that is empty.
WITH sums AS (
    SELECT
        term,
        coalesce(settled.documents, 0) + coalesce(recent.documents, 0) AS documents,
        coalesce(settled.weight, 0) + coalesce(recent.weight, 0) AS weight,
        coalesce(settled.reaction_sum, 0) + coalesce(recent.reaction_sum, 0) AS reaction_sum,
        coalesce(settled.clustered_squares, 0) + coalesce(recent.clustered_squares, 0) AS clustered_squares,
        coalesce(settled.squared_weights, 0) + coalesce(recent.squared_weights, 0) AS squared_weights,
        bit_count(coalesce(settled.stock_buckets, 0) | coalesce(recent.stock_buckets, 0)) AS stocks
    FROM (FROM settled_sums WHERE $after <> '') AS settled
    FULL JOIN {{ ref('reaction/term_sums') }} AS recent USING (term)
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
