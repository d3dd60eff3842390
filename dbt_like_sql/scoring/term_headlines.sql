-- One row per [term, source] in $pairs: the source's news item that did most for the term's polarity.
-- The pairs come as a constant, since only that is applied before the view gathers every source's news.
SELECT term, lineage.ticker, lineage.published_on, lineage.move, lineage.headline
FROM term_lineage AS lineage
INNER JOIN fuzzy_dictionary AS dictionary USING (month, term)
WHERE month = $month AND lineage.kind = 'news' AND list_contains($pairs::VARCHAR[][], [lineage.term, lineage.via])
QUALIFY row_number() OVER (
    PARTITION BY term ORDER BY lineage.contribution * dictionary.polarity DESC, lineage.item_id, lineage.ticker
) = 1
