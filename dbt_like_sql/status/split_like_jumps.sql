-- One row per stock and day whose price jumped as in a split, newest first.
WITH checked_prices AS (
    SELECT * FROM prices
)

SELECT * FROM {{ ref('evidence/price_jumps') }} ORDER BY date DESC, ticker
