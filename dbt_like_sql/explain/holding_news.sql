-- One row per explained term and news item that holds it, with the item's whole share: its rows in term_lineage,
-- summed. `borrowed` is the part that comes through other terms in the item. The view is too large to read whole.
WITH items AS (
    SELECT ticker, item_id, bin, list(term) AS terms, list(evidence) AS evidences
    FROM explained_uses
    GROUP BY ALL
),

holding AS (
    SELECT *, unnest(terms) AS term FROM items
),

-- Pairing terms within an item first keeps a source's other news out of the join.
pairs AS (
    SELECT term, ticker, item_id, bin, unnest(terms) AS source, unnest(evidences) AS evidence
    FROM holding
    SEMI JOIN explained_terms USING (term)
),

shares AS (
    SELECT
        term,
        ticker,
        item_id,
        sum(sources.rate * pairs.evidence) AS share,
        sum(sources.rate * pairs.evidence) FILTER (source <> term) AS borrowed
    FROM pairs
    INNER JOIN explained_sources AS sources USING (term, source)
    WHERE pairs.bin = coalesce(sources.bin, pairs.bin)
    GROUP BY term, ticker, item_id
)

SELECT
    term,
    ticker,
    item_id,
    uses.evidence,
    uses.move,
    coalesce(shares.share, 0) AS share,
    coalesce(shares.borrowed, 0) AS borrowed
FROM explained_uses AS uses
SEMI JOIN explained_terms USING (term)
LEFT JOIN shares USING (term, ticker, item_id)
