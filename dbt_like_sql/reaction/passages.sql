-- One row per story published by the cutoff, up to $most_words words in all. A story filed under several
-- stocks is one text. An id is a hash, so the stories that fit are a random sample.
WITH reach AS (
    -- Ids are spread evenly, so those that fit are all well below this one.
    SELECT try_cast(2 ** 64 * 1.5 * $most_stories / approx_count_distinct(item_id) AS UBIGINT) AS highest_id
    FROM weighted_news
    WHERE month < strftime($cutoff::DATE, '%Y-%m') AND reason IS DISTINCT FROM 'repeats an earlier story'
),

items AS (
    SELECT
        item_id, ticker, weight, reaction, len(marks) AS word_count,
        coalesce(reason IS NULL AND end_on <= $cutoff, false) AS is_evidence
    FROM weighted_news
    INNER JOIN analysed_news USING (ticker, item_id)
    WHERE
        item_id <= (SELECT coalesce(highest_id, ~0::UBIGINT) FROM reach)
        AND published_on <= $cutoff AND reason IS DISTINCT FROM 'repeats an earlier story'
),

-- A story with no known reaction still shows how words are used.
stories AS (
    SELECT
        item_id,
        min(ticker) AS ticker,
        arg_min(word_count, ticker) AS word_count,
        max(if(is_evidence, weight, 0.5)) AS weight,
        first(if(is_evidence, reaction, 0) ORDER BY items.ticker) AS reaction
    FROM items
    GROUP BY item_id
    ORDER BY item_id
    LIMIT $most_stories
),

sized AS (
    SELECT *, sum(word_count) OVER (ORDER BY item_id ROWS UNBOUNDED PRECEDING) AS words_so_far FROM stories
)

SELECT item_id, analysed_news.words, analysed_news.marks, sized.weight, sized.reaction
FROM analysed_news
INNER JOIN sized USING (item_id, ticker)
WHERE sized.words_so_far <= $most_words
