-- One row per row of prices_read, with each stock's adjusted closes on one scale across its files.
WITH with_previous_close AS (
    SELECT
        *,
        count(adj_close) OVER (PARTITION BY file, ticker) > 0 AS file_is_adjusted,
        lag(close IGNORE NULLS) OVER (PARTITION BY ticker ORDER BY date, file, row) AS previous_close
    FROM prices_read
),

-- A split counts only if the closes show it. If they do not, they have been adjusted for it already.
with_splits AS (
    SELECT
        *,
        NOT file_is_adjusted AND abs(ln(previous_close / close / split)) < abs(ln(previous_close / close))
            AS shows_split
    FROM with_previous_close
),

split_adjusted AS (
    SELECT
        *,
        bool_or(file_is_adjusted OR shows_split) OVER (PARTITION BY ticker) AS stock_is_adjusted,
        if(file_is_adjusted, adj_close, close / coalesce(product(split) FILTER (shows_split) OVER (
            PARTITION BY ticker ORDER BY date RANGE BETWEEN INTERVAL 1 DAY FOLLOWING AND UNBOUNDED FOLLOWING
        ), 1)) AS own_adj_close
    FROM with_splits
),

-- Within one export, adjusted over raw only ever rises. A fall between two files is a change of scale.
with_seams AS (
    SELECT
        *,
        lag(own_adj_close / close IGNORE NULLS) OVER days / (own_adj_close / close) AS step,
        lag(file) OVER days <> file AND lag(date) OVER days < date AS is_seam,
        lag(file_is_adjusted) OVER days AS follows_adjusted
    FROM split_adjusted
    WINDOW days AS (PARTITION BY ticker ORDER BY date, file, row)
)

SELECT
    ticker,
    date,
    close,
    if(stock_is_adjusted, own_adj_close * coalesce(product(step) FILTER (
        is_seam AND if(file_is_adjusted, step > 1 + $smallest_dividend, follows_adjusted)
    ) OVER (PARTITION BY ticker ORDER BY date), 1), NULL) AS adj_close
FROM with_seams
