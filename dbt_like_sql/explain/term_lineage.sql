-- One row per month, term and share of its polarity: a news item that holds the term `via`, or the prior.
-- Where `via` is another term, the share is borrowed by `route`. A term's contributions sum to its polarity.
WITH occurrences AS (
    SELECT ticker, item_id, unnest(terms) AS via, unnest(weights) AS term_weight FROM analysed_news
),

evidence AS (
    SELECT
        sources.month,
        sources.term,
        sources.source AS via,
        sources.route,
        weighted.* EXCLUDE (month, weight, reason),
        sources.factor * sources.scale
        * summable(weighted.weight * occurrences.term_weight * weighted.reaction) AS contribution
    FROM term_sources AS sources
    INNER JOIN occurrences ON sources.source = occurrences.via
    INNER JOIN weighted_news AS weighted USING (ticker, item_id)
    WHERE
        weighted.reason IS NULL
        AND weighted.bin = coalesce(sources.bin, weighted.bin)
        AND weighted.end_on <= least(last_day((sources.month || '-01')::DATE), (SELECT until FROM last_build))
)

SELECT
    evidence.month, evidence.term, 'news' AS kind, evidence.via, evidence.ticker, evidence.item_id,
    news.published_on, news.published_at,
    coalesce(nullif(news.title, ''), left(news.body, 200)) AS headline,
    news.link, evidence.start_on, evidence.end_on, evidence.start_price, evidence.end_price,
    evidence.move, evidence.bin, evidence.reaction, evidence.contribution,
    evidence.abnormal_move, evidence.route
FROM evidence
INNER JOIN news USING (ticker, item_id)
UNION ALL BY NAME
SELECT month, term, 'prior' AS kind, prior AS contribution FROM fuzzy_dictionary WHERE prior <> 0
