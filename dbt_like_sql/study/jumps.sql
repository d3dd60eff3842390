-- One row per stock and session from $first_day to $last_day whose price jumped as in a split.
SELECT stocks.stock, sessions.number AS session
FROM {{ ref('status/split_like_jumps') }} AS jumps
INNER JOIN {{ ref('study/stocks') }} AS stocks USING (ticker)
INNER JOIN sessions USING (exchange, date)
WHERE jumps.date BETWEEN $first_day AND $last_day
