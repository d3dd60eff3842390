-- One row per stock and news item in scope. Its reaction is its move, less the market's, in units of the
-- stock's daily volatility, capped and damped. Its weight makes the copies of a story count once.
WITH windows AS MATERIALIZED (
    FROM {{ ref('evidence/news_windows') }}
),

closes AS MATERIALIZED (
    SELECT prices.ticker, listings.exchange, listings.is_index, sessions.number, prices.adj_close
    FROM prices
    INNER JOIN listings USING (ticker)
    INNER JOIN sessions USING (exchange, date)
    WHERE prices.date BETWEEN (SELECT min(start_on) - 200 FROM windows) AND (SELECT max(end_on) FROM windows)
),

changes AS (
    SELECT
        ticker,
        number,
        summable(abs(ln(adj_close / lag(adj_close) OVER days))) AS change
    FROM closes
    WHERE is_index OR ticker IN (SELECT ticker FROM scope)
    WINDOW days AS (PARTITION BY ticker ORDER BY number)
    QUALIFY lag(number) OVER days = number - 1
),

-- Volatility is needed only where a window opens. Its 120 sessions lie in at most five blocks of 30, which
-- lets the join below be one of equal keys.
openings AS (
    SELECT ticker, number, unnest(range((number - 119) // 30, number // 30 + 1)) AS block
    FROM (
        SELECT ticker, start_session AS number FROM windows WHERE move IS NOT NULL
        UNION
        SELECT ticker, number FROM closes WHERE is_index
    )
),

-- Four in five daily changes are within 1.2816 standard deviations, and a few jumps do not move that bound.
-- No stock is taken to be quite still. One with too short a history has no row, and counts as a typical one.
volatilities AS MATERIALIZED (
    SELECT openings.ticker, openings.number, greatest(0.003, quantile_disc(change, 0.8) / 1.2816) AS volatility
    FROM openings
    INNER JOIN changes ON openings.ticker = changes.ticker AND openings.block = changes.number // 30
    WHERE openings.number - changes.number BETWEEN 0 AND 119
    GROUP BY ALL
    HAVING count(*) >= 10
),

moves AS MATERIALIZED (
    SELECT spans.*, starts.ticker, starts.is_index, round(ends.adj_close / starts.adj_close - 1, 10) AS move
    FROM (SELECT DISTINCT exchange, start_session, end_session FROM windows) AS spans
    INNER JOIN closes AS starts ON spans.exchange = starts.exchange AND spans.start_session = starts.number
    INNER JOIN closes AS ends ON starts.ticker = ends.ticker AND spans.end_session = ends.number
),

-- Of several indexes the calmest is the broadest, and is not one of volatility or of yields.
index_moves AS (
    SELECT
        exchange, start_session, end_session,
        first(move ORDER BY coalesce(volatility, 0.02), moves.ticker) AS index_move
    FROM moves
    LEFT JOIN volatilities ON moves.ticker = volatilities.ticker AND moves.start_session = volatilities.number
    WHERE is_index
    GROUP BY ALL
),

-- The moves that can be in the middle once any one stock is left out. It takes two others to make a market.
middles AS (
    SELECT
        exchange, start_session, end_session,
        list_sort(list(move))[count(*) // 2:count(*) // 2 + 1] AS lower_middle,
        list_sort(list(move))[(count(*) + 1) // 2:(count(*) + 1) // 2 + 1] AS upper_middle
    FROM moves
    WHERE NOT is_index
    GROUP BY exchange, start_session, end_session
    HAVING count(*) >= 3
),

measured AS (
    SELECT
        windows.* EXCLUDE (reason),
        stories.story,
        stories.lead,
        coalesce(volatilities.volatility, 0.02) AS volatility,
        coalesce(
            if(listings.is_index, 0, index_move),
            (
                if(lower_middle[1] < move, lower_middle[1], lower_middle[2])
                + if(upper_middle[1] < move, upper_middle[1], upper_middle[2])
            ) / 2,
            0
        ) AS market_move,
        if(stories.first_told_on < news.published_on, 'repeats an earlier story', windows.reason) AS reason
    FROM windows
    INNER JOIN listings USING (ticker)
    INNER JOIN news USING (ticker, item_id)
    INNER JOIN {{ ref('reaction/stories') }} AS stories USING (ticker, item_id)
    LEFT JOIN index_moves
        ON windows.exchange = index_moves.exchange AND windows.start_session = index_moves.start_session
        AND windows.end_session = index_moves.end_session
    LEFT JOIN middles
        ON windows.exchange = middles.exchange AND windows.start_session = middles.start_session
        AND windows.end_session = middles.end_session
    LEFT JOIN volatilities ON windows.ticker = volatilities.ticker AND windows.start_session = volatilities.number
),

-- Only within a window does a shared lead join two titles, since some feeds give every item the same one.
same_leads AS (
    SELECT
        *,
        min(story) OVER (PARTITION BY month, ticker, start_on, end_on, reason, coalesce(lead, story)) AS joined
    FROM measured
),

rewrites_joined AS (
    SELECT * EXCLUDE (lead, joined)
        REPLACE (min(joined) OVER (PARTITION BY month, ticker, start_on, end_on, reason, story) AS story)
    FROM same_leads
)

SELECT
    * EXCLUDE (exchange, start_session, end_session, story, volatility, market_move),
    if(reason IS NULL, round(move - market_move, 10), NULL) AS abnormal_move,
    -- asinh is straight near zero and logarithmic further out, so that a few jumps do not decide a mean.
    if(
        reason IS NULL, round(asinh(least($cap, greatest(-$cap, (move - market_move) / volatility))), 6), NULL
    ) AS reaction,
    -- Different stories in one window share one move, so n of them count as the square root of n.
    if(
        reason IS NULL,
        1 / count(*) OVER (PARTITION BY month, ticker, start_on, end_on, reason, story)
        / sqrt(count(DISTINCT story) OVER (PARTITION BY month, ticker, start_on, end_on, reason)),
        NULL
    ) AS weight
FROM rewrites_joined
