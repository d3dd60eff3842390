-- One row per stock and news item in scope: its window, two prices, move and signed bin
-- (Definitions 1 and 2), or the reason that it has none.
WITH items AS (
    SELECT news.month, news.ticker, news.item_id, news.published_on, news.published_at, listings.exchange
    FROM news
    SEMI JOIN scope USING (month, ticker)
    INNER JOIN listings USING (ticker)
),

-- day_session is the last session that is not later than the item's local date. The other two are the
-- nearest closes that surely came before and after it: a date alone could be on either side of its close.
placed AS (
    SELECT
        items.*,
        sessions.number AS day_session,
        sessions.number - (sessions.date = items.published_on)::INTEGER AS close_before,
        sessions.number + 1 AS close_after
    FROM (FROM items WHERE published_at IS NULL) AS items
    ASOF LEFT JOIN sessions ON items.exchange = sessions.exchange AND items.published_on >= sessions.date
    UNION ALL
    SELECT
        items.*,
        sessions.number AS day_session,
        sessions.number - (items.published_at < sessions.closes_at)::INTEGER AS close_before,
        close_before + 1 AS close_after
    FROM (FROM items WHERE published_at IS NOT NULL) AS items
    ASOF LEFT JOIN sessions ON items.exchange = sessions.exchange AND items.published_at >= sessions.starts_at
),

windows AS (
    SELECT
        *,
        if($opens_before_news, close_before, day_session) AS start_session,
        if($opens_before_news, close_after, day_session) + $further_sessions AS end_session
    FROM placed
),

priced AS MATERIALIZED (
    SELECT
        windows.*,
        last_prices.last_price_on,
        last_prices.has_stopped,
        starts.date AS start_on,
        ends.date AS end_on,
        start_prices.adj_close AS start_price,
        end_prices.adj_close AS end_price,
        -- Rounded so that 100 to 102 reaches 2%, and so that rescaling a price series changes nothing.
        round(end_prices.adj_close / start_prices.adj_close - 1, 10) AS move
    FROM windows
    LEFT JOIN {{ ref('evidence/last_prices') }} AS last_prices USING (ticker)
    LEFT JOIN sessions AS starts ON windows.exchange = starts.exchange AND windows.start_session = starts.number
    LEFT JOIN sessions AS ends ON windows.exchange = ends.exchange AND windows.end_session = ends.number
    LEFT JOIN prices AS start_prices ON windows.ticker = start_prices.ticker AND starts.date = start_prices.date
    LEFT JOIN prices AS end_prices ON windows.ticker = end_prices.ticker AND ends.date = end_prices.date
),

checked_prices AS (
    SELECT * FROM prices
    WHERE
        ticker IN (SELECT ticker FROM scope)
        AND date BETWEEN (SELECT min(start_on) FROM priced) AND (SELECT max(end_on) FROM priced)
),

jumped AS (
    SELECT DISTINCT priced.ticker, priced.item_id, true AS has_jump
    FROM priced
    INNER JOIN {{ ref('evidence/price_jumps') }} AS jumps
        ON priced.ticker = jumps.ticker AND priced.start_on < jumps.date AND priced.end_on >= jumps.date
)

SELECT
    month, ticker, item_id, exchange, start_session, end_session, start_on, end_on, start_price, end_price, move,
    -- Adding zero turns -0 into 0.
    sign(move) * coalesce(
        list_max(list_filter($thresholds::DOUBLE[], lambda percent: abs(move) >= round(percent / 100, 10))), 0
    ) + 0 AS bin,
    CASE
        WHEN move IS NOT NULL AND has_jump THEN 'price jumps as in a split'
        WHEN move IS NOT NULL THEN NULL
        WHEN exchange IS NULL THEN 'exchange is unknown'
        WHEN last_price_on IS NULL THEN 'stock has no prices'
        WHEN start_on IS NULL OR end_on IS NULL THEN 'outside the exchange''s calendar'
        WHEN end_on > last_price_on AND has_stopped THEN 'prices have stopped (delisted?)'
        WHEN end_on > last_price_on THEN 'waiting for its window to close'
        ELSE 'price is missing'
    END AS reason
FROM priced
LEFT JOIN jumped USING (ticker, item_id)
