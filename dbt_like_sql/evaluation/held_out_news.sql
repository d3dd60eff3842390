-- One row per stock and news item in scope that came after $cutoff and whose window closed by $last_day,
-- with the two measures that every dictionary is held to, whatever its method:
--   reaction   the move from the close before the news to the close after it
--   next_days  the move over the two sessions that follow
-- Each is less the median stock's, and over the stock's volatility in the 120 sessions before the news.
WITH items AS MATERIALIZED (
    SELECT windows.*, texts.published_on, texts.text, texts.company
    FROM {{ ref('evidence/news_windows') }} AS windows
    INNER JOIN {{ ref('scoring/news_texts') }} AS texts USING (ticker, item_id)
    WHERE windows.reason IS NULL AND texts.published_on > $cutoff AND windows.end_on <= $last_day
    -- A headline that is repeated on one day counts once.
    QUALIFY row_number() OVER (
        PARTITION BY ticker, published_on, coalesce(nullif(texts.title, ''), texts.text) ORDER BY item_id
    ) = 1
    -- An id is a hash, so this is a random sample, and the same one each time.
    ORDER BY item_id, ticker
    LIMIT $most_items
),

checked_prices AS (
    SELECT * FROM prices WHERE date BETWEEN $cutoff::DATE - 250 AND $last_day
),

-- A jump that looks like a split begins a new stretch. No move is measured from one stretch to another.
jumps AS (
    SELECT ticker, date, row_number() OVER (PARTITION BY ticker ORDER BY date) AS stretch
    FROM {{ ref('evidence/price_jumps') }}
),

closes AS MATERIALIZED (
    SELECT
        prices.ticker, listings.exchange, listings.is_index, sessions.number, prices.adj_close,
        coalesce(jumps.stretch, 0) AS stretch
    FROM checked_prices AS prices
    INNER JOIN listings USING (ticker)
    INNER JOIN sessions USING (exchange, date)
    ASOF LEFT JOIN jumps ON prices.ticker = jumps.ticker AND prices.date >= jumps.date
),

volatilities AS (
    SELECT
        ticker,
        number,
        count(change) OVER lately AS changes,
        -- Rounded so that the order of summing cannot change a rank.
        round(stddev(change) OVER lately, 10) AS volatility
    FROM (
        SELECT *, adj_close / lag(adj_close) OVER (PARTITION BY ticker, stretch ORDER BY number) - 1 AS change
        FROM closes
        SEMI JOIN items USING (ticker)
    )
    WINDOW lately AS (PARTITION BY ticker ORDER BY number RANGE 119 PRECEDING)
),

spans AS (
    SELECT exchange, start_session, end_session FROM items
    UNION
    SELECT exchange, end_session, end_session + 2 FROM items
),

moves AS MATERIALIZED (
    SELECT spans.*, starts.ticker, starts.is_index, ends.adj_close / starts.adj_close - 1 AS move
    FROM spans
    INNER JOIN closes AS starts ON spans.exchange = starts.exchange AND spans.start_session = starts.number
    INNER JOIN closes AS ends ON starts.ticker = ends.ticker AND spans.end_session = ends.number
    WHERE starts.stretch = ends.stretch
),

-- The median of a handful is mostly the stock itself, so there the move is taken whole.
markets AS (
    SELECT exchange, start_session, end_session, median(move) AS move
    FROM moves
    WHERE NOT is_index
    GROUP BY ALL
    HAVING count(*) >= 5
),

abnormal AS MATERIALIZED (
    SELECT moves.ticker, start_session, end_session, moves.move - coalesce(markets.move, 0) AS move
    FROM moves
    LEFT JOIN markets USING (exchange, start_session, end_session)
)

SELECT
    items.ticker, items.item_id, items.published_on, items.start_on, items.text, items.company,
    during.move / volatilities.volatility AS reaction,
    afterwards.move / volatilities.volatility AS next_days
FROM items
INNER JOIN volatilities ON items.ticker = volatilities.ticker AND items.start_session = volatilities.number
INNER JOIN abnormal AS during
    ON
        items.ticker = during.ticker
        AND items.start_session = during.start_session
        AND items.end_session = during.end_session
LEFT JOIN abnormal AS afterwards
    ON
        items.ticker = afterwards.ticker
        AND items.end_session = afterwards.start_session
        AND items.end_session + 2 = afterwards.end_session
WHERE volatilities.changes >= 10 AND volatilities.volatility > 0
ORDER BY items.item_id, items.ticker
