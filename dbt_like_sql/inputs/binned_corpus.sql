-- One row per month and stock with news: a fingerprint of all that its binned counts are made from.
SELECT
    weighted.month,
    weighted.ticker,
    weighted.row_count,
    md5_number_lower(concat_ws(
        ' ', weighted.content, analysed.content,
        -- --until matters only inside a month, and only to windows that can close in that month.
        CASE
            WHEN
                $until::DATE < last_day($until::DATE)
                AND weighted.month >= strftime($until::DATE - INTERVAL 2 MONTH, '%Y-%m')
                AND weighted.month <= strftime($until::DATE, '%Y-%m')
                THEN $until::DATE
        END
    )) AS inputs
FROM partitions AS weighted
INNER JOIN partitions AS analysed USING (month, ticker)
WHERE weighted.asset = 'weighted_news' AND analysed.asset = 'analysed_news'
