-- One row per stock and day on which adjusted closes jump and pass from one import's rows to another's.
-- Format 2 did not note whether the two overlapped, so each such day is taken for a seam.
WITH steps AS (
    SELECT
        ticker,
        date,
        adj_close / lag(adj_close) OVER days AS ratio,
        added.import_id IS DISTINCT FROM lag(added.import_id) OVER days AS is_between_imports
    FROM prices
    LEFT JOIN (SELECT ticker, date, import_id FROM prices_undo WHERE was_new) AS added USING (ticker, date)
    WHERE is_adjusted
    WINDOW days AS (PARTITION BY ticker ORDER BY date)
)

SELECT ticker, date FROM steps WHERE is_between_imports AND abs(ln(ratio)) > 0.15
