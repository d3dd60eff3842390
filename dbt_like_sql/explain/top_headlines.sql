-- One row for each of a month's $top strongest terms, with the news item that did most for its polarity.
WITH strongest AS (
    FROM {{ ref('dictionary/strongest_terms') }}
),

best AS (
    SELECT lineage.term, lineage.ticker, lineage.published_on, lineage.move, lineage.headline, lineage.link
    FROM term_lineage AS lineage
    INNER JOIN strongest USING (term)
    WHERE lineage.month = $month AND lineage.kind = 'news' AND list_contains($terms, lineage.term)
    QUALIFY row_number() OVER (
        PARTITION BY lineage.term
        ORDER BY lineage.contribution * strongest.polarity DESC, lineage.item_id, lineage.ticker
    ) = 1
)

SELECT term, polarity, label, ticker, published_on, move, headline, link
FROM strongest
LEFT JOIN best USING (term)
ORDER BY abs(polarity) DESC, term
