-- One row per explained term and item among the $top that hold it and did most, or all if $top is null.
-- A third of the places go to evidence against, and a stock's second item in a window waits for a spare one.
-- Terms past the $leading strongest get $fewer places.
WITH terms AS (
    SELECT
        term,
        polarity,
        CASE WHEN row_number() OVER (ORDER BY abs(polarity) DESC, term) > $leading THEN $fewer ELSE $top END AS places
    FROM explained_terms
),

-- A few times more than are needed, so that the rest of the work is small.
candidates AS (
    SELECT
        holding.*,
        terms.places,
        coalesce(nullif(holding.share, 0), holding.move) * terms.polarity < 0 AS is_against,
        -- Rounded, so that the order in which a share was summed cannot change its place.
        round(abs(holding.share), 12) AS size,
        row_number() OVER (
            PARTITION BY term, is_against ORDER BY size DESC, abs(holding.evidence) DESC, holding.item_id, holding.ticker
        ) AS place
    FROM explained_news AS holding
    INNER JOIN terms USING (term)
    QUALIFY coalesce(place <= 4 * terms.places, true)
),

repeats AS (
    SELECT
        candidates.*,
        row_number() OVER (PARTITION BY term, ticker, weighted.end_on ORDER BY size DESC, is_against, place) > 1 AS is_repeat
    FROM candidates
    INNER JOIN weighted_news AS weighted USING (ticker, item_id)
),

quotas AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY term, is_against ORDER BY is_repeat, place)
        > CASE WHEN is_against THEN places // 3 ELSE places - places // 3 END AS is_over_quota
    FROM repeats
),

chosen AS (
    SELECT * FROM quotas
    QUALIFY coalesce(
        row_number() OVER (PARTITION BY term ORDER BY is_repeat, is_over_quota, size DESC, is_against, place) <= places,
        true
    )
)

SELECT
    chosen.term,
    news.title,
    left(news.body, $body_characters) AS body,
    ticker,
    coalesce(strftime(news.published_at, '%Y-%m-%dT%H:%M:%SZ'), news.published_on::VARCHAR) AS time,
    news.link,
    weighted.start_price,
    weighted.end_price,
    weighted.move,
    weighted.abnormal_move,
    chosen.share,
    chosen.is_against
FROM chosen
INNER JOIN news USING (ticker, item_id)
INNER JOIN weighted_news AS weighted USING (ticker, item_id)
ORDER BY chosen.term, chosen.is_against, chosen.place
