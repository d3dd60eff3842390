-- One row per stock and news item from a few days before the scope to its end, with the story that it tells.
-- Rewrites and syndicated copies share their title, less the wire's prefix and the publisher's suffix, or else
-- their lead. `lead` is null where the body is too short to tell.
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
        ) AS opening,
        -- Without capitals and figures, a place in front of it or an updated number makes no difference.
        regexp_replace(regexp_replace(body[:250], $dateline, ''), '[^a-z]+', '', 'g')[:80] AS lead
    FROM recent
),

stories AS (
    SELECT
        ticker, item_id, published_on,
        hash(regexp_replace(lower(opening), '[^\pL\pN]+', '', 'g')) AS story,
        if(len(lead) >= 50, hash(lead), NULL) AS lead
    FROM openings
)

SELECT
    ticker, item_id, story, lead,
    min(published_on) OVER (
        PARTITION BY ticker, story ORDER BY published_on RANGE to_days($copy_days) PRECEDING
    ) AS first_told_on
FROM stories
