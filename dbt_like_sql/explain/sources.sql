-- One row per explained term and source. An item that holds the source gives the term `rate` times its evidence.
SELECT term, source, route, bin, factor * scale AS rate
FROM term_sources
WHERE month = $month AND ($term::VARCHAR IS NULL OR term = $term)
