-- One row per term and guiding term that it has polarity from. The term itself and its
-- $sources_per_term largest other sources are shown.
SELECT
    terms.number AS term,
    guides.number AS source,
    sources.factor,
    sources.contribution,
    terms.number = guides.number OR row_number() OVER (
        PARTITION BY terms.number
        ORDER BY terms.number = guides.number, abs(sources.contribution) DESC, guides.number
    ) <= $sources_per_term AS is_shown
FROM term_sources AS sources
INNER JOIN report_terms AS terms ON sources.term = terms.term
INNER JOIN report_terms AS guides ON sources.source = guides.term
WHERE sources.month = $month
