"""The database, its migrations and its tables."""
