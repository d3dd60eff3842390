-- One row per month and stock with news: a fingerprint of all that its binned counts are made from.
SELECT
    weighted.month,
    weighted.ticker,
    weighted.row_count,
    md5_number_lower(concat_ws(
        ' ', $settings, weighted.content, analysed.content,
        -- --until matters only to windows that can close in its month.
        if(
            weighted.month BETWEEN strftime($until::DATE - INTERVAL 2 MONTH, '%Y-%m')
            AND strftime($until::DATE, '%Y-%m'),
            $until::DATE,
            NULL
        )
    )) AS inputs
FROM partitions AS weighted
INNER JOIN partitions AS analysed USING (month, ticker)
WHERE weighted.asset = 'weighted_news' AND analysed.asset = 'analysed_news'
