-- One row per signed bin with news by the cutoff (Table 2).
SELECT bin, count(*) AS items FROM weighted_news WHERE reason IS NULL AND end_on <= $cutoff GROUP BY bin
