-- One row per news item that is evidence and explained term or source that it holds.
-- With $since, only news whose window closed after that month.
WITH wanted AS (
    SELECT term FROM explained_terms
    UNION
    SELECT source FROM explained_sources
),

occurrences AS (
    SELECT ticker, item_id, unnest(terms) AS term, unnest(weights) AS term_weight FROM analysed_news
)

SELECT
    term,
    ticker,
    item_id,
    weighted.bin,
    coalesce(weighted.abnormal_move, weighted.move) AS move,
    summable(weighted.weight * occurrences.term_weight * weighted.reaction) AS evidence
FROM occurrences
SEMI JOIN wanted USING (term)
INNER JOIN weighted_news AS weighted USING (ticker, item_id)
WHERE
    weighted.reason IS NULL
    AND weighted.end_on <= least(last_day(($month || '-01')::DATE), (SELECT until FROM last_build))
    AND ($since::VARCHAR IS NULL OR weighted.end_on > last_day(($since || '-01')::DATE))
