-- One row per month, stock, bin, term and month in which the window closed (Equation 2), for the scope.
WITH evidence AS (
    SELECT
        month, ticker, item_id, bin, reaction, weight,
        -- A false jump in the prices would otherwise decide a term's mean move.
        least(1, greatest(-1, coalesce(abnormal_move, move))) AS move,
        -- With --until inside a month, a window that closes later in it is not yet known in that month.
        strftime(
            if(end_on > $until::DATE, greatest(end_on, last_day($until::DATE) + 1), end_on), '%Y-%m'
        ) AS closed_month
    FROM weighted_news
    SEMI JOIN scope USING (month, ticker)
    WHERE reason IS NULL
),

occurrences AS (
    SELECT
        evidence.month, evidence.ticker, evidence.bin, evidence.closed_month, evidence.reaction, evidence.move,
        unnest(analysed_news.terms) AS term,
        unnest(analysed_news.wordings) AS wording,
        evidence.weight * unnest(analysed_news.weights) AS weight
    FROM analysed_news
    INNER JOIN evidence USING (month, ticker, item_id)
)

SELECT
    month, ticker, bin, term, closed_month,
    count(*) AS documents,
    sum(summable(weight)) AS weight,
    sum(summable(weight * reaction)) AS reaction_sum,
    sum(summable(weight * move)) AS move_sum,
    nullif(min(coalesce(wording, term)), term) AS wording
FROM occurrences
GROUP BY month, ticker, bin, term, closed_month
-- One item's terms share their sums, and equal neighbours are stored once.
ORDER BY month, ticker, reaction_sum
