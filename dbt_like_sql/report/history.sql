-- One row per term of a month's dictionary and stored dictionary since $first_month that has it.
SELECT term, month, polarity
FROM fuzzy_dictionary
SEMI JOIN explained_terms USING (term)
WHERE month BETWEEN $first_month AND $month
