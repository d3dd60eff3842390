-- One row per row of offered_news: with its identity, and the reason if it cannot be stored.
WITH tidied AS (
    SELECT
        upper(trim(coalesce(ticker, ''))) AS ticker,
        coalesce(published_at::DATE, published_on) AS published_on,
        published_at,
        nfc_normalize(trim(coalesce(title, ''), $white_space)) AS title,
        nfc_normalize(trim(coalesce(body, ''), $white_space)) AS body,
        nullif(trim(link), '') AS link,
        nullif(trim(source), '') AS source
    FROM offered_news
)

SELECT
    *,
    -- The pattern passes over single spaces, which is many times faster than replacing each with itself.
    md5_number_lower(regexp_replace(
        concat(epoch_us(published_at), '/', published_on, chr(31), title, chr(31), body),
        '[\s\pZ]{2,}|[^\PZ ]|[\t\n\f\r]', ' ', 'g'
    )) AS item_id,
    CASE
        WHEN ticker = '' THEN 'no ticker'
        WHEN published_on IS NULL THEN 'no date'
        WHEN title = '' AND body = '' THEN 'blank text'
        WHEN published_on > $latest_date THEN 'date in the future'
    END AS reason
FROM tidied
