-- One row per row of harvested_days in which the stock has some news.
SELECT done.*
FROM harvested_days AS done
SEMI JOIN news ON done.ticker = news.ticker AND news.published_on BETWEEN done.first_day AND done.last_day
