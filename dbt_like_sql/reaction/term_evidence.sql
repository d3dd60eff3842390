-- One row per term with evidence of its own: the shrunken mean of its reactions, in units of their spread.
WITH sums AS (
    SELECT
        term,
        sum(documents)::INTEGER AS documents,
        sum(summable(weight)) AS weight,
        sum(reaction_sum) AS reaction_sum,
        -- A stock's items in one month and bin are not independent, so they are squared together.
        sum(summable(reaction_sum * reaction_sum)) AS clustered_squares,
        sum(summable(least(weight, weight * weight))) AS squared_weights,
        -- Stocks are counted in 125 buckets, which is far cheaper and errs only towards too few.
        bit_count(bit_or(1::HUGEINT << (hash(ticker) % 125)::HUGEINT)) AS stocks
    FROM binned_corpus
    WHERE closed_month <= $month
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
