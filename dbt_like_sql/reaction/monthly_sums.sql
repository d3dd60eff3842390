-- One row per term, wording and month in which its windows closed. The months up to $first_month are one.
-- Most runs of words are too rare to be a phrase in any month, and leaving them out first makes the sums quick.
WITH common AS (
    SELECT hash(term) AS term_hash
    FROM binned_corpus
    WHERE contains(term, ' ')
    GROUP BY term_hash
    HAVING sum(summable(weight)) >= $min_phrase_weight
)

SELECT
    term,
    coalesce(wording, term) AS wording,
    greatest(closed_month, $first_month) AS closed_month,
    sum(documents)::INTEGER AS documents,
    sum(summable(weight)) AS weight,
    sum(reaction_sum) AS reaction_sum,
    sum(move_sum) AS move_sum,
    -- A stock's items in one month and bin are not independent, so they are squared together.
    sum(summable(reaction_sum * reaction_sum)) AS clustered_squares,
    sum(summable(least(weight, weight * weight))) AS squared_weights,
    -- Stocks are counted in 125 buckets, which is far cheaper and errs only towards too few.
    bit_or(1::HUGEINT << (hash(ticker) % 125)::HUGEINT) AS stock_buckets
FROM binned_corpus
WHERE NOT contains(term, ' ') OR hash(term) IN (SELECT common.term_hash FROM common)
GROUP BY ALL
