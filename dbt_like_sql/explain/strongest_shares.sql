-- The $top largest of the staged shares, or all if it is null. A third of the places go to evidence against.
WITH ranked AS (
    SELECT
        *,
        row_number() OVER (ORDER BY abs(contribution) DESC, time, ticker, headline, via) AS place,
        kind = 'news' AND contribution * $polarity < 0 AS is_against
    FROM shares
),

chosen AS (
    SELECT * FROM ranked
    ORDER BY
        is_against AND row_number() OVER (PARTITION BY is_against ORDER BY place) <= ($top + 1) // 3 DESC,
        place
    LIMIT $top
)

SELECT * EXCLUDE (place, is_against) FROM chosen ORDER BY place
