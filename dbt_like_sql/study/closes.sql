-- One row per stock and session from $first_day to $last_day that has a price.
SELECT stocks.stock, sessions.number AS session, prices.adj_close::FLOAT AS adj_close
FROM prices
INNER JOIN {{ ref('study/stocks') }} AS stocks USING (ticker)
INNER JOIN sessions USING (exchange, date)
WHERE prices.date BETWEEN $first_day AND $last_day
