-- One row per stock and $unit (day, week or month) of the scored news. A null $unit pools all time,
-- and without $by_stock all stocks are pooled. A week is named by its Monday.
SELECT
    if($by_stock, ticker, NULL) AS stock,
    left(date_trunc($unit::VARCHAR, published_on)::DATE::VARCHAR, if($unit = 'month', 7, 10)) AS period,
    count(*) AS items,
    count(*) FILTER (terms > 0) AS with_evidence,
    -- Added in a fixed order, so that the number of threads cannot change a digit.
    list_avg(list_sort(list(score))) AS score
FROM scored_news
GROUP BY ALL
ORDER BY stock, period
