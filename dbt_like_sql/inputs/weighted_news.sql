-- One row per month and stock with news: a fingerprint of all that its weighted news is made from.
WITH made AS (
    SELECT
        partitions.*,
        listings.exchange,
        hash(listings) AS listing,
        partitions.month[:4]::INTEGER * 12 + partitions.month[6:]::INTEGER AS month_number
    FROM partitions
    INNER JOIN listings USING (ticker)
    WHERE partitions.asset IN ('news', 'prices')
),

-- Where moves are measured against the market, every price on the exchange counts.
price_months AS (
    SELECT
        if($uses_market, exchange, ticker) AS prices_of,
        month_number,
        sum(hash(ticker || content)) AS content
    FROM made
    WHERE asset = 'prices'
    GROUP BY ALL
),

-- A month's last windows close in the sessions right after it. Later prices change nothing in it.
sessions_after AS (
    SELECT months.exchange, months.month, later.date
    FROM (SELECT DISTINCT exchange, month FROM made WHERE asset = 'news') AS months
    ASOF INNER JOIN sessions
        ON months.exchange = sessions.exchange AND last_day((months.month || '-01')::DATE) >= sessions.date
    INNER JOIN sessions AS later
        ON sessions.exchange = later.exchange AND later.number - sessions.number BETWEEN 1 AND $further_sessions + 2
),

prices_after AS (
    SELECT
        if($uses_market, listings.exchange, prices.ticker) AS prices_of,
        sessions_after.month,
        sum(hash(hash(prices.ticker, prices.date, prices.adj_close, prices.is_adjusted, prices.is_seam))) AS content
    FROM prices
    INNER JOIN listings USING (ticker)
    INNER JOIN sessions_after USING (exchange, date)
    GROUP BY ALL
),

horizons AS (
    SELECT exchange, month, max(date) AS horizon FROM sessions_after GROUP BY ALL
),

news_months AS (
    SELECT
        *,
        if($uses_market, exchange, ticker) AS prices_of,
        -- Copies are found among earlier news.
        sum(content) OVER (
            PARTITION BY ticker ORDER BY month_number RANGE $news_months_before PRECEDING
        ) AS news_content
    FROM made
    WHERE asset = 'news'
)

SELECT
    news_months.month,
    news_months.ticker,
    news_months.row_count,
    md5_number_lower(concat_ws(
        ' ', $settings, news_months.listing, news_months.news_content, sum(price_months.content),
        prices_after.content, horizons.horizon,
        -- Whether there are later prices decides between waiting and missing.
        last_prices.last_price_on IS NULL,
        CASE
            WHEN last_prices.last_price_on < horizons.horizon
                THEN last_prices.last_price_on || ' ' || last_prices.has_stopped
        END
    )) AS inputs
FROM news_months
LEFT JOIN {{ ref('evidence/last_prices') }} AS last_prices USING (ticker)
LEFT JOIN horizons USING (exchange, month)
LEFT JOIN prices_after USING (prices_of, month)
LEFT JOIN price_months
    ON
        news_months.prices_of = price_months.prices_of
        AND price_months.month_number - news_months.month_number BETWEEN -$price_months_before AND 0
GROUP BY
    news_months.month, news_months.ticker, news_months.row_count, news_months.listing,
    news_months.news_content, prices_after.content, horizons.horizon, last_prices.last_price_on,
    last_prices.has_stopped
