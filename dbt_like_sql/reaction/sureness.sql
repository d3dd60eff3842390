-- One row per term that was pooled with its like: how sure its sign is, and how much of that is its own.
SELECT
    term,
    pooled.scale,
    pooled.scale * (guiding.polarity + pooled.polarity) AS sureness,
    abs(guiding.polarity) >= abs(pooled.polarity) AS is_mainly_own,
    pooled.error
FROM disseminated AS pooled
INNER JOIN guiding_polarity AS guiding USING (month, term)
WHERE month = $month
ORDER BY term
