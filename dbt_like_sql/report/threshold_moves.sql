-- One row per charted stock and window among its $moves_per_stock largest that reached a threshold (Figure 7),
-- with one of its news items: one whose title names the company, and whose terms lean most the way of the move.
WITH windows AS (
    SELECT ticker, start_on, end_on, bin, move, count(*) AS items
    FROM weighted_news
    SEMI JOIN {{ ref('report/charted_stocks') }} AS stocks USING (ticker)
    WHERE reason IS NULL AND bin <> 0 AND end_on BETWEEN $first_month::DATE AND $cutoff
    GROUP BY ticker, start_on, end_on, bin, move
    QUALIFY row_number() OVER (PARTITION BY ticker ORDER BY abs(move) DESC, start_on, end_on) <= $moves_per_stock
),

occurrences AS (
    SELECT windows.*, item_id, unnest(['']::VARCHAR[] || analysed_news.terms) AS term
    FROM windows
    INNER JOIN weighted_news USING (ticker, start_on, end_on)
    INNER JOIN analysed_news USING (ticker, item_id)
),

-- The empty term keeps an item that has no terms.
leanings AS (
    SELECT occurrences.* EXCLUDE (term), sum(summable(coalesce(terms.polarity, 0))) AS leaning
    FROM occurrences
    LEFT JOIN report_terms AS terms USING (term)
    GROUP BY ALL
)

SELECT ticker, item_id, end_on, bin, leanings.items
FROM leanings
INNER JOIN news USING (ticker, item_id)
INNER JOIN report_stocks AS stocks USING (ticker)
QUALIFY row_number() OVER (
    PARTITION BY ticker, start_on, end_on
    -- The start of a name is enough to rank by, and finds Amazon in Amazoncom Inc.
    ORDER BY contains(lower(news.title), lower(split_part(stocks.name, ' ', 1)[:6])) DESC, leaning * sign(bin) DESC, item_id
) = 1
