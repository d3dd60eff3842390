-- One row per scored item whose session is in a month and stock in scope.
SELECT scored_news.*
FROM scored_news
SEMI JOIN scope ON scored_news.ticker = scope.ticker AND strftime(scored_news.day, '%Y-%m') = scope.month
