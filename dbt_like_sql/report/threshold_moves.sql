-- One row per charted stock and window among its $moves_per_stock largest that reached a threshold (Figure 7),
-- with the news item of that window whose terms lean most in the direction of the move.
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

SELECT ticker, item_id, end_on, bin, items
FROM leanings
QUALIFY row_number() OVER (PARTITION BY ticker, start_on, end_on ORDER BY leaning * sign(bin) DESC, item_id) = 1
