"""The data folder, the database and its backups."""
