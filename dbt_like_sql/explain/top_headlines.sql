-- One row for each of a month's $terms, strongest first, with the item that holds it and did most for its polarity.
WITH strongest AS (
    SELECT term, coalesce(text, term) AS text, polarity, label, mean_move
    FROM fuzzy_dictionary
    WHERE month = $month AND list_contains($terms, term)
),

best AS (
    SELECT
        lineage.term, lineage.ticker, lineage.published_on, lineage.move, lineage.abnormal_move,
        lineage.headline, lineage.link
    FROM term_lineage AS lineage
    INNER JOIN strongest USING (term)
    WHERE lineage.month = $month AND lineage.via = lineage.term AND list_contains($terms, lineage.term)
    QUALIFY row_number() OVER (
        PARTITION BY lineage.term
        ORDER BY lineage.contribution * strongest.polarity DESC, lineage.item_id, lineage.ticker
    ) = 1
)

SELECT
    strongest.text AS term, polarity, label, mean_move, ticker, published_on,
    coalesce(abnormal_move, move) AS abnormal_move, headline, link
FROM strongest
LEFT JOIN best USING (term)
ORDER BY abs(polarity) DESC, strongest.term
