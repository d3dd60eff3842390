-- One row: the size of the evidence known by the cutoff, and the mean and spread of its reactions.
SELECT
    coalesce(sum(summable(weight)), 0) AS items,
    count(DISTINCT ticker) AS stocks,
    sum(summable(weight * reaction)) / sum(summable(weight)) AS drift,
    greatest(0.5, sqrt(sum(summable(weight * reaction * reaction)) / sum(summable(weight)))) AS spread
FROM weighted_news
WHERE reason IS NULL AND end_on <= $cutoff
