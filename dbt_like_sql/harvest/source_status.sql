-- One row per source: how many stocks it serves, when it last answered, and what went wrong.
WITH recent_gaps AS (
    SELECT source, count(*) AS gaps
    FROM news_gaps
    WHERE ends_at >= $now::TIMESTAMP - INTERVAL 30 DAYS
    GROUP BY source
),

answers AS (
    SELECT
        source,
        count(nullif(ticker, '')) AS stocks,
        count(error) AS failing,
        date_trunc('second', max(succeeded_at)) AS last_success,
        first(
            concat_ws(': ', nullif(ticker, ''), coalesce(error, note)) ORDER BY error IS NULL, ticker
        ) FILTER (coalesce(error, note) IS NOT NULL) AS problem
    FROM source_state
    GROUP BY source
)

SELECT source, stocks, failing, last_success, coalesce(gaps, 0) AS recent_gaps, problem
FROM answers
LEFT JOIN recent_gaps USING (source)
ORDER BY source
