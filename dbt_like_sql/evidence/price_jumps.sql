-- One row per stock and day of `checked_prices`, which the caller picks from prices, on which the price changed
-- by about the ratio of a split that nothing rules out. Such a change is never adjusted, and is not evidence.
-- Adjusted closes from one export do rule it out: there it is a real move. Two exports of adjusted closes can
-- differ by any ratio, so there every large jump counts.
WITH steps AS (
    SELECT
        ticker,
        date,
        lag(adj_close) OVER days AS price_before,
        adj_close AS price_after,
        is_seam AND is_adjusted AS could_be_any_ratio,
        is_seam OR NOT (is_adjusted AND lag(is_adjusted) OVER days) AS could_be_split
    FROM checked_prices
    WHERE ticker IN (SELECT ticker FROM checked_prices WHERE is_seam OR NOT is_adjusted)
    WINDOW days AS (PARTITION BY ticker ORDER BY date)
),

ratios AS (
    SELECT *, greatest(price_before / price_after, price_after / price_before) AS ratio
    FROM steps
    WHERE could_be_split
)

-- The margins allow for the day's own move. They are narrow where real moves of that size are common.
SELECT ticker, date, price_before, price_after
FROM ratios
WHERE
    could_be_any_ratio
    OR abs(ratio / (5 / 4) - 1) < 0.03
    OR abs(ratio / (4 / 3) - 1) < 0.015
    OR abs(ratio / (3 / 2) - 1) < 0.04
    OR abs(ratio / (5 / 2) - 1) < 0.04
    OR (ratio > 1.5 AND abs(ratio / round(ratio) - 1) < 0.08)
