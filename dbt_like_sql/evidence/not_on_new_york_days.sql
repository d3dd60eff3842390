-- One row per stock whose prices follow another calendar than New York's: they move on most of the holidays
-- that only the United States keeps, and the stock has days off of its own. Without the second test, a file
-- with a price for every weekday would count.
WITH american_holidays AS (
    SELECT day::DATE AS date
    FROM range(DATE '1971-01-01', current_date + 2, INTERVAL 1 DAY) AS days (day)
    WHERE
        (isodow(day) = 1 AND strftime(day, '%m-%d') BETWEEN '01-15' AND '01-21' AND year(day) >= 1998)
        OR (isodow(day) = 1 AND strftime(day, '%m-%d') BETWEEN '02-15' AND '02-21')
        OR (isodow(day) = 1 AND strftime(day, '%m-%d') BETWEEN '05-25' AND '05-31')
        OR (isodow(day) <= 5 AND strftime(day, '%m-%d') = '06-19' AND year(day) >= 2022)
        OR (isodow(day) <= 5 AND strftime(day, '%m-%d') = '07-04')
        OR (isodow(day) = 1 AND strftime(day, '%m-%d') BETWEEN '09-01' AND '09-07')
        OR (isodow(day) = 4 AND strftime(day, '%m-%d') BETWEEN '11-22' AND '11-28')
),

suspects AS (
    SELECT DISTINCT ticker FROM prices
    SEMI JOIN american_holidays USING (date)
    WHERE NOT regexp_matches(ticker, '[.=^ :]')
),

steps AS (
    SELECT
        ticker,
        date,
        date - lag(date) OVER days AS days_since,
        close <> lag(close) OVER days AS has_moved
    FROM prices
    SEMI JOIN suspects USING (ticker)
    WINDOW days AS (PARTITION BY ticker ORDER BY date)
),

calendars AS (
    SELECT
        ticker,
        min(date) AS first_day,
        max(date) AS last_day,
        -- Weekly and monthly bars are dated on holidays too.
        count(*) FILTER (has_moved AND days_since <= 4 AND date IN (FROM american_holidays)) AS holidays_traded,
        count(*) FILTER (days_since > CASE WHEN isodow(date) = 1 THEN 3 ELSE 1 END) AS breaks,
        count(*) FILTER (has_moved AND isodow(date) = 7) > count(*) / 10 AS trades_on_sundays
    FROM steps
    GROUP BY ticker
)

SELECT ticker
FROM calendars
WHERE
    holidays_traded > 0
    AND (breaks > 0 OR trades_on_sundays)
    AND 2 * holidays_traded >= (SELECT count(*) FROM american_holidays WHERE date BETWEEN first_day AND last_day)
