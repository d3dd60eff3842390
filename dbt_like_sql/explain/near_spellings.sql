-- The wordings of up to five terms that are spelt like $term or have it as a word, nearest first.
SELECT coalesce(text, term) AS text
FROM fuzzy_dictionary
WHERE
    month = $month
    AND (
        damerau_levenshtein(term, $term) <= 1 + (length($term) > 4)::INTEGER
        OR contains(' ' || term || ' ', ' ' || $term || ' ')
        OR contains(' ' || $term || ' ', ' ' || term || ' ')
    )
ORDER BY damerau_levenshtein(term, $term), documents DESC, term
LIMIT 5
