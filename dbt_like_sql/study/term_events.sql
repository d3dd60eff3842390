-- One row per term in $terms, stock and session with news that holds the term. `sample` is the term's place.
WITH wanted AS (
    SELECT unnest($terms::JSON::VARCHAR[]) AS term, generate_subscripts($terms::JSON::VARCHAR[], 1) - 1 AS sample
),

uses AS (
    SELECT ticker, item_id, unnest(terms) AS term
    FROM analysed_news
    -- One term is found sooner by looking for it than by listing all the others.
    WHERE json_array_length($terms) > 1 OR list_contains(terms, $terms::JSON ->> 0)
),

holders AS (
    SELECT wanted.sample, uses.ticker, uses.item_id
    FROM uses
    INNER JOIN wanted USING (term)
),

items AS (  -- noqa: ST03
    SELECT holders.sample, ticker, news.published_on, news.published_at
    FROM holders
    INNER JOIN news USING (ticker, item_id)
)

SELECT sample, ticker, day, session, bool_and(published_at IS NULL) AS is_dated
FROM {{ ref('signal/item_sessions') }}
GROUP BY sample, ticker, day, session
