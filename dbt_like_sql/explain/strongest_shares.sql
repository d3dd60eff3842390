-- The first $top of the staged shares, or all if it is null: the prior and the news that holds the term, largest
-- first, and then the other news. A third of the places go to evidence against.
WITH ranked AS (
    SELECT
        *,
        coalesce(NOT holds_term, false) AS is_borrowed,
        kind = 'news' AND contribution * $polarity < 0 AS is_against,
        row_number() OVER (ORDER BY is_borrowed, abs(contribution) DESC, time, ticker, headline) AS place
    FROM shares
),

chosen AS (
    SELECT * FROM ranked
    ORDER BY
        is_borrowed,
        row_number() OVER (PARTITION BY is_against ORDER BY place)
        > CASE WHEN is_against THEN $top // 3 ELSE $top - $top // 3 END,
        place
    LIMIT $top
)

SELECT * EXCLUDE (is_borrowed, is_against, place) FROM chosen ORDER BY place
