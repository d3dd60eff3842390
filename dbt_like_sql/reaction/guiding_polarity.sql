-- One row per term with enough evidence: the shrunken mean of its reactions.
SELECT term, 1 / (4 * (sum(weight) + 20)) AS scale, scale * sum(reaction_sum) AS polarity
FROM binned_corpus
WHERE closed_month <= $month
GROUP BY term
HAVING sum(documents) >= 10 AND count(DISTINCT ticker) >= 3
