-- One row per word that gets a vector, commonest first.
WITH occurrences AS (
    SELECT unnest(words) AS term FROM {{ ref('vectors/broader_corpus') }}
)

SELECT term
FROM occurrences
GROUP BY term
HAVING count(*) >= $min_count
ORDER BY count(*) DESC, term
LIMIT $max_words
