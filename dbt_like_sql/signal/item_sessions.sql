-- One row per row of `items` that has a session: the first of its stock's exchange to close after the news.
-- A date alone could be on either side of that day's close, so it counts as $dated_delay days later.
WITH listed AS (
    SELECT items.*, listings.exchange
    FROM items
    INNER JOIN listings USING (ticker)
)

SELECT timed.*, sessions.date AS day, sessions.number AS session
FROM (FROM listed WHERE published_at IS NOT NULL) AS timed
ASOF INNER JOIN sessions ON timed.exchange = sessions.exchange AND timed.published_at < sessions.closes_at
-- A calendar's first session would gather all the news from before the calendar begins.
WHERE sessions.number > 0
UNION ALL
SELECT dated.*, sessions.date AS day, sessions.number AS session
FROM (FROM listed WHERE published_at IS NULL) AS dated
ASOF INNER JOIN sessions
    ON dated.exchange = sessions.exchange AND dated.published_on + $dated_delay::INTEGER <= sessions.date
WHERE sessions.number > 0
