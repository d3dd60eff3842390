-- One row each for stocks, news and prices: how many are stored, and what they span.
WITH stocks_with_news AS (
    SELECT DISTINCT ticker FROM news
),

without_prices AS (
    SELECT list(ticker ORDER BY ticker) AS tickers FROM stocks_with_news ANTI JOIN prices USING (ticker)
),

totals AS (
    SELECT 1 AS place, 'stocks' AS item, count(*) AS number, NULL AS detail FROM {{ ref('evidence/known_stocks') }}
    UNION ALL
    SELECT
        2, 'news items', count(*),
        count(DISTINCT ticker) || ' stocks, ' || min(published_on) || ' to ' || max(published_on)
    FROM news
    UNION ALL
    SELECT 3, 'prices', count(*), count(DISTINCT ticker) || ' stocks, ' || min(date) || ' to ' || max(date)
    FROM prices
    UNION ALL
    SELECT
        4, 'stocks with news but no prices', len(tickers),
        array_to_string(tickers[:10], ', ') || if(len(tickers) > 10, ', ...', '')
    FROM without_prices
    WHERE len(tickers) > 0
)

SELECT item, number, detail FROM totals ORDER BY place
