-- One row: the months with news or prices, the months that can have a dictionary, and every ticker.
WITH news_days AS (
    SELECT min(published_on) AS first_day, max(published_on) AS last_day FROM news
),

price_days AS (
    SELECT min(date) AS first_day, max(date) AS last_day FROM prices
),

-- The last news closes its window in the sessions that follow it.
closing_days AS (
    SELECT DISTINCT date FROM prices
    WHERE date > (SELECT last_day FROM news_days)
    ORDER BY date
    LIMIT $further_sessions + 1
),

windows AS (
    SELECT min(end_on) AS first_day, max(end_on) AS last_day FROM weighted_news WHERE move IS NOT NULL
)

SELECT
    least(news_days.first_day, price_days.first_day) AS first_day,
    greatest(news_days.last_day, price_days.last_day) AS last_day,
    least(windows.first_day, greatest(news_days.first_day, price_days.first_day)) AS first_learned_day,
    greatest(windows.last_day, coalesce((SELECT max(date) FROM closing_days), price_days.last_day))
        AS last_learned_day,
    (SELECT list(ticker ORDER BY ticker) FROM {{ ref('evidence/known_stocks') }}) AS tickers
FROM news_days
CROSS JOIN price_days
CROSS JOIN windows
