-- One row: fingerprints of all that builds have made, by which a store and its published copy are compared.
SELECT
    (SELECT sum(hash(last_build)) FROM last_build) AS last_build,
    (SELECT sum(hash(evaluation)) FROM evaluation) AS evaluation,
    sum(hash(hash(asset, month, ticker, inputs, content))) AS partitions
FROM partitions
-- Those with a space in their name are notes of checks and of materializations.
WHERE asset NOT IN ('news', 'prices', 'sessions') AND NOT contains(asset, ' ')
