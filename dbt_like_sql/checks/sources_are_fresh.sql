-- One row per source of $asset and stock that is failing, has not been asked lately, or has gone quiet.
WITH judged AS (
    SELECT
        source,
        ticker,
        date_trunc('second', succeeded_at) AS last_success,
        CASE
            WHEN error IS NOT NULL THEN error
            WHEN succeeded_at < $now::TIMESTAMP - INTERVAL 2 DAYS THEN 'not asked for two days'
            WHEN (bookmark ->> 'newest')::TIMESTAMP < $now::TIMESTAMP - INTERVAL 14 DAYS
                THEN 'nothing new for two weeks'
        END AS problem
    FROM source_state
    WHERE (source = 'yahoo prices') = ($asset = 'prices')
)

SELECT * FROM judged WHERE problem IS NOT NULL ORDER BY source, ticker
