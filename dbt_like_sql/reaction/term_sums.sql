-- One row per term, wording and month of `summed_rows`, which the caller picks from binned_corpus.
-- The months up to $first_month are one.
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
FROM summed_rows
GROUP BY ALL
