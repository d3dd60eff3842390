-- One row per row of offered_rows that was left out, with its number of copies.
SELECT
    ticker,
    row_id,
    coalesce(offered_rows.reason, 'duplicate') AS reason,
    count(*) - (offered_rows.reason IS NULL)::INTEGER AS copies
FROM offered_rows
GROUP BY ticker, row_id, offered_rows.reason
HAVING copies > 0
