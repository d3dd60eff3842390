-- One row per word with evidence in a month, and per real phrase: one whose parts come together far more often
-- than by chance, and that is not nearly always part of a longer phrase.
WITH terms AS MATERIALIZED (
    SELECT term, text, polarity, error, weight, documents, mean_move
    FROM guiding_polarity
    WHERE month = $month
),

-- Each phrase less its first word, and less its last. A preposition left at the end goes too.
-- The phrase `goes_on` from its part if the last word follows that directly.
splits AS (
    SELECT
        term, polarity, weight,
        regexp_replace(term, '^\S+ ((' || $prepositions || ') )*', '') AS part,
        split_part(term, ' ', 1) AS word,
        true AS word_is_first,
        false AS goes_on
    FROM terms
    WHERE contains(term, ' ')
    UNION ALL
    SELECT
        term, polarity, weight,
        regexp_replace(term, '( (' || $prepositions || '))* \S+$', '') AS part,
        split_part(term, ' ', -1) AS word,
        false AS word_is_first,
        NOT regexp_matches(text, ' (of|in|by|' || $prepositions || ')( an?| the| its)? \S+$') AS goes_on
    FROM terms
    WHERE contains(term, ' ')
),

corpus AS (
    SELECT sum(weight) AS weight FROM terms WHERE NOT contains(term, ' ')
),

-- A figure has no row, and counts as a very common word.
cohesions AS (
    SELECT
        splits.term,
        min(
            splits.weight * corpus.weight
            / coalesce(parts.weight, corpus.weight / 100) / coalesce(words.weight, corpus.weight / 100)
        ) AS cohesion
    FROM splits
    CROSS JOIN corpus
    LEFT JOIN terms AS parts ON splits.part = parts.term
    LEFT JOIN terms AS words ON splits.word = words.term
    GROUP BY splits.term
),

-- The mean of each side of a split without the phrase, on the side of zero where the part's whole mean is.
remainders AS (
    SELECT
        splits.*,
        -- "Better-than-expected" and "goes private" are whole, whatever follows them.
        regexp_matches(parts.text, '-\S+$') OR list_contains($linking_verbs, split_part(part, ' ', 1)) AS part_is_whole,
        sign(parts.polarity) * (parts.weight * parts.polarity - splits.weight * splits.polarity)
        / greatest(parts.weight - splits.weight, 1) AS of_part,
        sign(parts.polarity) * (words.weight * words.polarity - splits.weight * splits.polarity)
        / greatest(words.weight - splits.weight, 1) AS of_word
    FROM splits
    INNER JOIN terms AS parts ON splits.part = parts.term
    LEFT JOIN terms AS words ON splits.word = words.term
),

longer AS (
    SELECT
        part AS term,
        -- A word in front, as in "receives complete response letter", less often leaves a fragment.
        greatest(0.75 * max(weight), sum(weight) FILTER (goes_on AND NOT part_is_whole)) AS inside,
        -- "Public" owes its reactions to "public offering", since "offering" keeps them without it.
        min(of_part) FILTER (of_word > greatest(of_part, 0)) AS elsewhere,
        sum(weight) FILTER (word_is_first AND list_contains($price_nouns, word)) AS after_price_noun
    FROM remainders
    GROUP BY part
)

SELECT
    terms.*,
    contains(terms.term, ' ') AS is_phrase,
    coalesce(sign(terms.polarity) * longer.elsewhere, terms.polarity) AS elsewhere,
    coalesce(longer.after_price_noun, 0) / terms.weight AS price_share
FROM terms
LEFT JOIN cohesions ON terms.term = cohesions.term
LEFT JOIN longer ON terms.term = longer.term
WHERE
    NOT contains(terms.term, ' ')
    OR (
        terms.weight >= $min_weight
        AND cohesions.cohesion >= $min_cohesion
        AND coalesce(longer.inside, 0) < $inside_longer * terms.weight
    )
ORDER BY terms.term
