-- One row per column that came with the user's stocks or news and has no role of its own.
SELECT unnest(map_keys(extra)) AS name, true AS is_of_stocks FROM stocks
UNION
SELECT unnest(map_keys(extra)) AS name, false AS is_of_stocks FROM news
ORDER BY name
