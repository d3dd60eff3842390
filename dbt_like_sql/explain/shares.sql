-- One row per share of a term's polarity. With $since, only news that closed after that month.
SELECT
    kind,
    via,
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
    contribution
FROM term_lineage
WHERE month = $month AND term = $term AND ($since::VARCHAR IS NULL OR strftime(end_on, '%Y-%m') > $since)
