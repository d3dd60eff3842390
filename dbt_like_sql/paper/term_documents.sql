-- One row per term: in how many of the news items known by the cutoff it appears, binned or not.
WITH occurrences AS (
    SELECT unnest(terms) AS term FROM analysed_news WHERE published_on <= $cutoff
)

SELECT term, count(*) AS documents FROM occurrences GROUP BY term
