-- One row per stock and session of the signal. `sample` is its band: how many of $edges its score is above.
SELECT
    len(list_filter($edges::JSON::DOUBLE[], LAMBDA edge: score > edge)) AS sample,
    ticker,
    daily.day,
    sessions.number AS session,
    false AS is_dated
FROM daily_sentiment AS daily
INNER JOIN listings USING (ticker)
INNER JOIN sessions ON listings.exchange = sessions.exchange AND daily.day = sessions.date
