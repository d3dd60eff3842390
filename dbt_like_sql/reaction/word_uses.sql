-- One row: in how many news items known by the cutoff some words appear together, how often the first is
-- used as a name there, and whether they are a guiding term.
SELECT
    count(*) AS items,
    coalesce(avg((marks[list_position(words, $words[1])] & $name_mark > 0)::INTEGER), 0) AS name_rate,
    EXISTS (FROM guiding_polarity WHERE month = $month AND term = array_to_string($words, ' ')) AS is_guiding
FROM analysed_news
WHERE published_on <= $cutoff AND list_has_all(words, $words)
