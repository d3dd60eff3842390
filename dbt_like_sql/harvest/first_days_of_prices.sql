-- One row per stock: the day from which it needs prices, for its news and for the volatility before that.
-- An index needs them for the news of every stock.
WITH first_news AS (
    SELECT ticker, min(published_on) AS first_day FROM news GROUP BY ticker
)

SELECT
    ticker,
    least(
        $since::DATE,
        if(starts_with(ticker, '^'), (SELECT min(first_day) FROM first_news), first_day)
    ) - $warm_up_days::INTEGER AS first_day
FROM stocks
LEFT JOIN first_news USING (ticker)
