-- One row per term: its sums over the windows that closed after the month $after and by the month $month.
SELECT
    term,
    sum(documents)::INTEGER AS documents,
    sum(summable(weight)) AS weight,
    sum(reaction_sum) AS reaction_sum,
    -- A stock's items in one month and bin are not independent, so they are squared together.
    sum(summable(reaction_sum * reaction_sum)) AS clustered_squares,
    sum(summable(least(weight, weight * weight))) AS squared_weights,
    -- Stocks are counted in 125 buckets, which is far cheaper and errs only towards too few.
    bit_or(1::HUGEINT << (hash(ticker) % 125)::HUGEINT) AS stock_buckets
FROM binned_corpus
WHERE closed_month > $after AND closed_month <= $month
GROUP BY term
