-- One row per row of `events` from $since to $until whose stock is in $stocks. A null leaves that side open.
SELECT events.sample, stocks.stock, events.session, events.day, events.is_dated
FROM events
INNER JOIN {{ ref('study/stocks') }} AS stocks USING (ticker)
WHERE
    NOT stocks.is_index
    AND events.day BETWEEN coalesce($since::DATE, events.day) AND coalesce($until::DATE, events.day)
    AND ($stocks::JSON IS NULL OR ticker IN (SELECT unnest($stocks::JSON::VARCHAR[])))
ORDER BY events.sample, events.day, stocks.stock
