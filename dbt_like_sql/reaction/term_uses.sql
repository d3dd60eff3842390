-- One row: in how many news items with a price reaction a term is by the month, and whether it is a guiding term.
SELECT
    coalesce(sum(documents), 0) AS items,
    $term IN (SELECT guiding.term FROM guiding_polarity AS guiding WHERE guiding.month = $month) AS is_guiding
FROM binned_corpus
WHERE term = $term AND closed_month <= $month
