-- One row per guiding term and news item that did most for or against it, with the item's share of the
-- guiding polarity. Times a source's factor, that is its row in term_lineage, which is too large to rank whole.
WITH occurrences AS (
    SELECT
        weighted.ticker, weighted.item_id, weighted.bin,
        unnest(analysed_news.terms) AS term,
        weighted.weight * unnest(analysed_news.weights) * weighted.reaction AS evidence
    FROM analysed_news
    INNER JOIN weighted_news AS weighted USING (ticker, item_id)
    WHERE weighted.reason IS NULL AND weighted.end_on <= $cutoff
),

shares AS (
    SELECT
        guides.number, occurrences.ticker, occurrences.item_id,
        guides.scale * occurrences.evidence AS share,
        share * guides.polarity < 0 AS is_against
    FROM occurrences
    INNER JOIN {{ ref('report/guides') }} AS guides USING (term)
    WHERE occurrences.bin = coalesce(guides.bin, occurrences.bin) AND occurrences.evidence <> 0
)

SELECT number AS term, ticker, item_id, share
FROM shares
QUALIFY
    row_number() OVER (PARTITION BY number, is_against ORDER BY abs(share) DESC, item_id, ticker)
    <= if(is_against, $headlines_against, $headlines_for)
