-- One row per story known by the cutoff, binned or not. A story filed under several stocks is one text.
WITH stories AS (
    SELECT item_id, min(ticker) AS ticker FROM analysed_news WHERE published_on <= $cutoff GROUP BY item_id
)

SELECT words FROM analysed_news SEMI JOIN stories USING (item_id, ticker) WHERE published_on <= $cutoff
