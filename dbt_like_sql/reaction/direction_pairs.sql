-- One row per direction word and word right beside it, in either order, with the evidence of the two together.
WITH pairs AS (
    SELECT string_split(term, ' ') AS words, polarity, error, weight
    FROM guiding_polarity
    WHERE month = $month AND len(words) = 2
),

both_ways AS (
    SELECT words[1] AS direction, words[2] AS object, polarity, error, weight FROM pairs
    UNION ALL
    SELECT words[2] AS direction, words[1] AS object, polarity, error, weight FROM pairs
)

SELECT direction, object, polarity, error, weight
FROM both_ways
WHERE direction IN (SELECT unnest($directions::VARCHAR[]))
ORDER BY direction, object, polarity
