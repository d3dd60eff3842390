-- One row: the first and last month with news or prices, and every ticker.
WITH months AS (
    SELECT DISTINCT month FROM news
    UNION
    SELECT DISTINCT month FROM prices
)

SELECT
    (min(month) || '-01')::DATE AS first_month,
    (max(month) || '-01')::DATE AS last_month,
    (SELECT list(ticker ORDER BY ticker) FROM {{ ref('evidence/known_stocks') }}) AS tickers
FROM months
