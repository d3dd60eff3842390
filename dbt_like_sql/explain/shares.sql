-- One row per news item with a share in a term's polarity, and one for the prior. `via` names the terms in the
-- item that the share comes through, largest first. With $since, only news that closed after that month.
SELECT
    kind,
    string_agg(via, ', ' ORDER BY abs(contribution) DESC, via) AS via,
    ticker,
    coalesce(strftime(published_at, '%Y-%m-%dT%H:%M:%SZ'), published_on::VARCHAR) AS time,
    headline,
    link,
    start_on,
    end_on,
    start_price,
    end_price,
    move,
    bin,
    sum(contribution ORDER BY via) AS contribution,
    abnormal_move,
    bool_or(holding.item_id IS NOT NULL) FILTER (kind = 'news') AS holds_term
FROM term_lineage
LEFT JOIN (SELECT term, ticker, item_id FROM explained_news) AS holding USING (term, ticker, item_id)
WHERE month = $month AND term = $term AND ($since::VARCHAR IS NULL OR strftime(end_on, '%Y-%m') > $since)
GROUP BY
    kind, ticker, item_id, published_at, published_on, headline, link,
    start_on, end_on, start_price, end_price, move, bin, abnormal_move
