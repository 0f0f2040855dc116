"""Where tables are kept: one set of SQL, on SQLite or PostgreSQL."""
