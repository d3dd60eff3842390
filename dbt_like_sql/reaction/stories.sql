-- One row per stock and news item from a few days before the scope to its end, with the story that it tells.
-- Rewrites and syndicated copies share their title, less the wire's prefix and the publisher's suffix.
WITH recent AS (
    SELECT ticker, item_id, published_on, title, body
    FROM news
    SEMI JOIN scope USING (ticker)
    WHERE
        published_on >= (SELECT min(month) || '-01' FROM scope)::DATE - $copy_days
        AND month <= (SELECT max(month) FROM scope)
),

openings AS (
    SELECT
        *,
        if(
            title = '',
            regexp_replace(body[:1000], $dateline, '')[:120],
            regexp_replace(regexp_replace(title, $wire_prefix, ''), $publisher_suffix, '')
        ) AS opening
    FROM recent
),

stories AS (
    SELECT ticker, item_id, published_on, hash(regexp_replace(lower(opening), '[^\pL\pN]+', '', 'g')) AS story
    FROM openings
)

SELECT
    ticker, item_id, story,
    min(published_on) OVER (
        PARTITION BY ticker, story ORDER BY published_on RANGE to_days($copy_days) PRECEDING
    ) AS first_told_on
FROM stories
