-- One row per news item of $month's stocks in scope, from $copy_days before the month to its end. They are in
-- the order of their sessions, so that no item is taken for a copy of one that a later session holds.
WITH items AS (  -- noqa: ST03
    FROM {{ ref('scoring/news_texts') }}
    WHERE
        ticker IN (SELECT ticker FROM scope WHERE month = $month)
        AND published_on BETWEEN $first_day::DATE - $copy_days::INTEGER AND last_day($first_day::DATE)
)

SELECT month, ticker, item_id, published_on, day, title, lead, text
FROM {{ ref('signal/item_sessions') }}
ORDER BY ticker, day, coalesce(published_at, published_on), item_id
