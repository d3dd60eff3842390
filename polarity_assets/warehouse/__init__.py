"""The DuckDB store: connections, transactions, the SQL runner and the format version."""
