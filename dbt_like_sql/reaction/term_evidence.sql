-- One row per term with evidence of its own: the mean of its reactions, in units of their spread.
WITH wordings AS (
    SELECT
        term,
        wording,
        sum(documents) AS documents,
        sum(weight) AS weight,
        sum(reaction_sum) AS reaction_sum,
        sum(move_sum) AS move_sum,
        sum(clustered_squares) AS clustered_squares,
        sum(squared_weights) AS squared_weights,
        bit_or(stock_buckets) AS stock_buckets
    FROM monthly_sums
    WHERE closed_month <= $month
    GROUP BY term, wording
),

sums AS (
    SELECT
        term,
        -- A label such as "q4" or "fy07" is no part of the term.
        arg_max(wording, (NOT regexp_matches(wording, '[a-z]\d'), documents, wording)) AS text,
        sum(documents)::INTEGER AS documents,
        sum(weight) AS weight,
        sum(reaction_sum) AS reaction_sum,
        sum(move_sum) AS move_sum,
        sum(clustered_squares) AS clustered_squares,
        sum(squared_weights) AS squared_weights,
        bit_count(bit_or(stock_buckets)) AS stocks
    FROM wordings
    GROUP BY term
)

SELECT
    sums.term,
    sums.text,
    sums.documents,
    sums.weight,
    sums.move_sum / sums.weight AS mean_move,
    -- The mean of all news is taken off as a factor, so that each item keeps a share of the result.
    coalesce(least(2, greatest(0, 1 - corpus.drift * sums.weight / nullif(sums.reaction_sum, 0))), 0)
    / (corpus.spread * sums.weight) AS scale,
    scale * sums.reaction_sum AS polarity,
    -- Halfway between the variance seen and the variance expected, since a rare term shows little of either.
    sqrt((sums.clustered_squares + corpus.spread ** 2 * (sums.squared_weights + 1)) / 2)
    / (corpus.spread * sums.weight) AS error
FROM sums
CROSS JOIN {{ ref('reaction/corpus') }} AS corpus
WHERE
    sums.stocks >= least($min_stocks, (corpus.stocks + 1) // 2)
    AND sums.weight > 0
    AND (sums.weight >= $min_phrase_weight OR NOT contains(sums.term, ' '))
ORDER BY sums.term
