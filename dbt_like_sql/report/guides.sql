-- One row per guiding term that some term has polarity from.
SELECT terms.number, guiding.term, guiding.polarity, guiding.bin, guiding.scale
FROM guiding_polarity AS guiding
INNER JOIN report_terms AS terms USING (term)
WHERE guiding.month = $month AND terms.number IN (SELECT source FROM report_sources)
