-- One row per run of trading days on which a stock has no price. Calendars miss the odd closure,
-- so one or two days pass.
WITH numbered AS (
    SELECT
        ticker,
        lag(date) OVER by_day AS last_price_on,
        date AS next_price_on,
        number - lag(number) OVER by_day - 1 AS missing_days
    FROM prices
    INNER JOIN listings USING (ticker)
    INNER JOIN sessions USING (exchange, date)
    WINDOW by_day AS (PARTITION BY ticker ORDER BY date)
)

SELECT * FROM numbered WHERE missing_days > 2 ORDER BY next_price_on DESC, ticker
