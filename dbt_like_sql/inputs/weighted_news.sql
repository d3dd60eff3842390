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

last_prices AS (
    SELECT ticker, max(month_number) AS last_month FROM made WHERE asset = 'prices' GROUP BY ticker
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
        -- Whether there are later prices decides between waiting and missing.
        last_prices.last_month > news_months.month_number + 2
    )) AS inputs
FROM news_months
LEFT JOIN last_prices USING (ticker)
LEFT JOIN price_months
    ON
        news_months.prices_of = price_months.prices_of
        AND price_months.month_number - news_months.month_number BETWEEN -$price_months_before AND 2
GROUP BY
    news_months.month, news_months.month_number, news_months.ticker, news_months.row_count,
    news_months.listing, news_months.news_content, last_prices.last_month
