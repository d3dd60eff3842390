-- One row per term in $terms that has news behind it, with the term whose news shows that best:
-- itself if it has evidence of its own, or else its strongest source.
SELECT term, source
FROM term_sources
INNER JOIN fuzzy_dictionary AS dictionary USING (month, term)
WHERE month = $month AND list_contains($terms, term)
QUALIFY row_number() OVER (
    PARTITION BY term ORDER BY source = term DESC, contribution * dictionary.polarity DESC, source
) = 1
