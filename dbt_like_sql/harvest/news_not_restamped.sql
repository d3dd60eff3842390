-- One row per row of fetched_news, less the stories that are already known with their time of day.
-- Google News gives a story its time while it is fresh, and only its date once it is older.
WITH timed AS (
    SELECT ticker, title, published_on FROM fetched_news WHERE published_at IS NOT NULL
    UNION ALL
    SELECT ticker, title, published_on
    FROM news
    WHERE
        published_at IS NOT NULL
        AND published_on >= (SELECT min(published_on) - 1 FROM fetched_news WHERE published_at IS NULL)
)

SELECT * FROM fetched_news WHERE published_at IS NOT NULL
UNION ALL
SELECT dated.*
FROM fetched_news AS dated
ANTI JOIN timed
    ON
        dated.ticker = timed.ticker
        AND dated.title = timed.title
        AND dated.title <> ''
        AND abs(dated.published_on - timed.published_on) <= 1
WHERE dated.published_at IS NULL
