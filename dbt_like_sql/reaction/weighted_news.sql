-- One row per stock and news item in scope: its move, less the market's, over the stock's volatility.
WITH windows AS MATERIALIZED (
    FROM {{ ref('news_windows') }}
),

returns AS (
    SELECT
        prices.ticker, listings.exchange, sessions.number,
        ln(prices.adj_close / lag(prices.adj_close) OVER (PARTITION BY prices.ticker ORDER BY prices.date)) AS change
    FROM prices
    INNER JOIN listings USING (ticker)
    INNER JOIN sessions USING (exchange, date)
    WHERE prices.date BETWEEN (SELECT min(start_on) - 200 FROM windows) AND (SELECT max(end_on) FROM windows)
),

markets AS (
    SELECT exchange, number, median(change) AS change FROM returns GROUP BY exchange, number
),

volatilities AS (
    SELECT ticker, number, stddev(change) OVER (PARTITION BY ticker ORDER BY number RANGE 119 PRECEDING) AS volatility
    FROM returns
),

market_moves AS (
    SELECT spans.exchange, spans.start_session, spans.end_session, sum(summable(markets.change)) AS market_move
    FROM (SELECT DISTINCT exchange, start_session, end_session FROM windows) AS spans
    INNER JOIN markets ON spans.exchange = markets.exchange AND markets.number BETWEEN spans.start_session + 1 AND spans.end_session
    GROUP BY ALL
)

SELECT
    windows.* EXCLUDE (exchange, start_session, end_session),
    if(reason IS NULL, round(least(4, greatest(-4, (ln(1 + move) - market_move) / coalesce(nullif(volatility, 0), 0.02))), 6), NULL) AS reaction,
    if(reason IS NULL, 1 / count(*) OVER (PARTITION BY windows.ticker, start_on, end_on), NULL) AS weight
FROM windows
LEFT JOIN market_moves USING (exchange, start_session, end_session)
LEFT JOIN volatilities ON windows.ticker = volatilities.ticker AND windows.start_session = volatilities.number
