-- One row per row of offered_news: with its identity, and the reason if it cannot be stored.
WITH trimmed AS (
    SELECT
        ticker,
        coalesce(published_at::DATE, published_on) AS published_on,
        published_at,
        placeholder_at,
        regexp_replace(coalesce(title, ''), '^[\s\pZ]+|[\s\pZ]+$', '', 'g') AS title,
        regexp_replace(coalesce(body, ''), '^[\s\pZ]+|[\s\pZ]+$', '', 'g') AS body,
        nullif(trim(link), '') AS link,
        nullif(trim(source), '') AS source,
        CASE WHEN cardinality(extra) > 0 THEN extra END AS extra
    FROM offered_news
),

-- Normalising is slow, and cannot change Latin letters, punctuation and currency signs. Its time is quadratic in
-- a run of combining marks, so text with more than 30 in a row, which no language has, is kept as it is.
tidied AS (
    SELECT
        * REPLACE (
            CASE
                WHEN NOT regexp_matches(title, '[^\x00-\x{2FF}\x{2010}-\x{20CF}]') THEN title
                WHEN regexp_matches(title, '\pM{31}') THEN title
                ELSE nfc_normalize(title)
            END AS title,
            CASE
                WHEN NOT regexp_matches(body, '[^\x00-\x{2FF}\x{2010}-\x{20CF}]') THEN body
                WHEN regexp_matches(body, '\pM{31}') THEN body
                ELSE nfc_normalize(body)
            END AS body
        )
    FROM trimmed
),

-- The pattern passes over single spaces, which is many times faster than replacing each with itself.
worded AS (
    SELECT
        *,
        regexp_replace(concat(chr(31), title, chr(31), body), '[\s\pZ]{2,}|[^\PZ ]|[\t\n\f\r]', ' ', 'g') AS wording
    FROM tidied
)

SELECT
    * EXCLUDE (wording),
    md5_number_lower(concat(epoch_us(published_at), '/', published_on, wording)) AS item_id,
    -- The identity that it has where its placeholder was taken for a time.
    md5_number_lower(epoch_us(placeholder_at) || '/' || placeholder_at::DATE || wording) AS placeholder_id,
    CASE
        WHEN ticker = '' THEN 'no ticker'
        WHEN published_on IS NULL THEN 'no date'
        WHEN title = '' AND body = '' THEN 'blank text'
        WHEN published_on > $latest_date THEN 'date in the future'
    END AS reason
FROM worded
