-- One row: in how many news items with a price reaction a term is by the month, and whether it is a guiding term.
SELECT
    coalesce(sum(documents), 0) AS items,
    EXISTS (FROM guiding_polarity WHERE month = $month AND term = $term) AS is_guiding
FROM binned_corpus
WHERE term = $term AND closed_month <= $month
