-- One row per stock and news item in scope. The paper counts every item once, and only its bin matters.
SELECT
    * EXCLUDE (exchange, start_session, end_session),
    if(reason IS NULL, 1, NULL) AS reaction,
    if(reason IS NULL, 1, NULL) AS weight
FROM {{ ref('evidence/news_windows') }}
