-- One row per stock and day whose price jumped as in a split, newest first.
WITH checked_prices AS (
    SELECT * FROM prices
    WHERE ticker IN (SELECT ticker FROM prices WHERE is_seam OR NOT is_adjusted)
)

SELECT * FROM {{ ref('evidence/price_jumps') }} ORDER BY date DESC, ticker
