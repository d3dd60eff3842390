-- One row per guiding term and month in which its windows closed: that month's share of the guiding
-- polarity. The step counts months from $first_month, which takes in all earlier ones.
SELECT
    guides.number AS source,
    greatest(0, date_diff('month', $first_month::DATE, (corpus.closed_month || '-01')::DATE)) AS step,
    guides.scale * sum(summable(corpus.reaction_sum)) AS share
FROM binned_corpus AS corpus
INNER JOIN {{ ref('report/guides') }} AS guides USING (term)
WHERE corpus.closed_month <= $month AND corpus.bin = coalesce(guides.bin, corpus.bin)
GROUP BY source, step, guides.scale
