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
        abs(ln(previous_close / close / split)) < abs(ln(previous_close / close)) AS shows_split
    FROM with_previous_close
),

split_adjusted AS (
    SELECT
        *,
        bool_or(file_is_adjusted OR shows_split) OVER (PARTITION BY ticker) AS stock_is_adjusted,
        if(file_is_adjusted, adj_close, close / coalesce(product(split) FILTER (
            shows_split AND NOT file_is_adjusted
        ) OVER (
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
),

with_rescaling AS (
    SELECT
        *,
        CASE
            WHEN NOT is_seam THEN NULL
            -- An export made before a split is not adjusted for it.
            WHEN file_is_adjusted AND shows_split AND abs(ln(step)) < abs(ln(step * split)) THEN step * split
            WHEN file_is_adjusted AND step > 1 + $smallest_dividend THEN step
            WHEN NOT file_is_adjusted AND follows_adjusted THEN step
        END AS rescaling
    FROM with_seams
),

on_one_scale AS (
    SELECT
        ticker,
        date,
        close,
        split,
        CASE
            WHEN stock_is_adjusted
                THEN own_adj_close * coalesce(product(rescaling) OVER (PARTITION BY ticker ORDER BY date), 1)
        END AS adj_close
    FROM with_rescaling
),

-- The first day of each file that shares no day with the stock's earlier files.
file_starts AS (
    SELECT ticker, min(date) AS date, true AS starts_export
    FROM prices_read
    GROUP BY ticker, file
    QUALIFY min(prices_read.date) > max(max(prices_read.date)) OVER (
        PARTITION BY ticker ORDER BY min(prices_read.date), file ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
)

SELECT
    on_one_scale.*,
    starts_export AND abs(ln(adj_close / lag(adj_close IGNORE NULLS) OVER days)) > $large_jump AS is_seam
FROM on_one_scale
LEFT JOIN file_starts USING (ticker, date)
WINDOW days AS (PARTITION BY ticker ORDER BY date)
