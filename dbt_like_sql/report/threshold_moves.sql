-- One row per charted stock and window among its $moves_per_stock largest that reached a threshold (Figure 7),
-- with one of its news items: one whose title names the company, and whose terms lean most the way of the move.
WITH windows AS (
    SELECT ticker, start_on, end_on, bin, move, count(*) AS items
    FROM weighted_news
    SEMI JOIN charted_stocks USING (ticker)
    WHERE reason IS NULL AND bin <> 0 AND end_on BETWEEN $first_day AND $cutoff
    GROUP BY ticker, start_on, end_on, bin, move
    QUALIFY row_number() OVER (PARTITION BY ticker ORDER BY abs(move) DESC, start_on, end_on) <= $moves_per_stock
),

candidates AS (
    SELECT windows.*, weighted.item_id, sum(summable(coalesce(terms.polarity, 0))) AS polarity
    FROM windows
    INNER JOIN weighted_news AS weighted USING (ticker, start_on, end_on)
    LEFT JOIN explained_uses USING (ticker, item_id)
    LEFT JOIN explained_terms AS terms USING (term)
    WHERE weighted.reason IS NULL
    GROUP BY ALL
)

SELECT
    ticker,
    news.published_on::VARCHAR AS date,
    end_on::VARCHAR AS end_on,
    bin,
    move,
    candidates.items,
    coalesce(nullif(news.title, ''), left(news.body, 1000)) AS headline,
    news.link
FROM candidates
INNER JOIN news USING (ticker, item_id)
INNER JOIN charted_stocks AS stocks USING (ticker)
QUALIFY row_number() OVER (
    PARTITION BY ticker, start_on, candidates.end_on
    ORDER BY
        -- The start of a name is enough to rank by, and finds Amazon in Amazoncom Inc.
        contains(lower(news.title), lower(left(split_part(stocks.name, ' ', 1), 6))) DESC,
        candidates.polarity * sign(bin) DESC,
        item_id
) = 1
ORDER BY ticker, abs(move) DESC, start_on, candidates.end_on
